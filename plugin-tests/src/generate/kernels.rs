//! Kernels for `promote-buffers`, with a driver that plays the GPU runtime.

use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;

use super::types::{BOOL, I8, I32, I64, Type, Value, int};
use super::writer::{ControlFlow, Writer};
use crate::case::{Expected, Program};
use crate::passes::Pipeline;
use crate::{Target, Toolchain};

const BUFFERS: usize = 3;
const BUFFER_WORDS: usize = 256;
/// How far into its allocation each argument points, so that negative offsets are valid.
const DISPLACEMENT_BYTES: usize = 256;
/// In no order, so that a handle cannot pass for a buffer's number.
const HANDLES: [usize; BUFFERS] = [192, 64, 128];
const GLOBAL_POINTER: Type = Type::Pointer { space: 1 };

/// The form of buffer access to promote to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Offset,
    Amdgpu,
    IntelBound,
    IntelBindless,
}

/// What the user promises about offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    Nothing,
    SmallBuffers,
    NonNegative,
    Displacement,
}

#[derive(Clone, Copy, Debug)]
pub struct Promotion {
    pub form: Form,
    pub promise: Promise,
}

impl Promotion {
    pub const PROMISES: [Promise; 4] =
        [Promise::Nothing, Promise::SmallBuffers, Promise::NonNegative, Promise::Displacement];

    pub fn random(seed: u64) -> Self {
        let mut rng = Rng::with_seed(!seed);
        let forms = [Form::Offset, Form::Amdgpu, Form::IntelBound, Form::IntelBindless];
        Self { form: forms[rng.usize(..4)], promise: Self::PROMISES[rng.usize(..4)] }
    }

    pub fn pipeline(self) -> Pipeline {
        let (form, target) = match self.form {
            Form::Offset => ("offset", Target::Opencl),
            Form::Amdgpu => ("amdgpu", Target::Amdgpu),
            Form::IntelBound => ("intel;assume-aligned", Target::Opencl),
            Form::IntelBindless => ("intel;assume-aligned;bindless", Target::Opencl),
        };
        let promise = match self.promise {
            Promise::Nothing => "",
            Promise::SmallBuffers => ";assume-small-buffers",
            Promise::NonNegative => ";assume-small-buffers;assume-non-negative",
            Promise::Displacement => ";assume-small-buffers;displacement",
        };
        Pipeline::new(format!("promote-buffers<target={form}{promise}>"), target)
    }

    /// A module with no target and one kernel of `accesses` accesses, which keeps the promise.
    pub fn kernel(self, seed: u64, accesses: usize) -> String {
        let mut w = Writer::new(seed);
        let parameters = [vec![GLOBAL_POINTER; BUFFERS], vec![I32]].concat();
        let convention = if self.form == Form::Amdgpu { "amdgpu_kernel" } else { "spir_kernel" };
        let name = w.function(convention, &parameters, |w, arguments| {
            let mut kernel =
                Kernel { w, arguments, allows_negative: self.promise != Promise::NonNegative };
            (0..accesses).for_each(|_| kernel.access());
            Type::Void.value("")
        });
        w.into_text().replace(&format!("{name}("), "@kernel(")
    }

    /// A kernel with the driver that suits its promoted form, and what it printed before.
    pub fn program(self, toolchain: &Toolchain, seed: u64) -> Result<Program> {
        let ir = toolchain.host_header("") + &self.kernel(seed, 12);
        let before = Program {
            ir,
            driver: driver(seed, Self { form: Form::Offset, promise: Promise::Nothing }),
            expected: Expected::Unchanged,
        };
        let expected = Expected::Output(before.execute(toolchain, &before.ir)?);
        Ok(Program { driver: driver(seed, self), expected, ..before })
    }
}

/// A runtime's table of bindless buffers: `@bindless` gives `@binding<n>` for the `n`-th of `handles`.
pub fn bindless_table(handles: &[usize]) -> String {
    const BINDLESS: &str = "ptr addrspace(2490368)";
    let choice = |(n, handle)| {
        format!(
            "%is{n} = icmp eq i32 %handle, {handle}
             %base{} = select i1 %is{n}, ptr addrspace(1) @binding{n}, ptr addrspace(1) %base{n}",
            n + 1
        )
    };
    format!(
        "define {BINDLESS} @bindless(i32 %handle) {{
           %base0 = inttoptr i64 0 to ptr addrspace(1)
           {}
           %buffer = addrspacecast ptr addrspace(1) %base{} to {BINDLESS}
           ret {BINDLESS} %buffer
         }}",
        handles.iter().enumerate().map(choice).join("\n"),
        handles.len()
    )
}

/// Fills the buffers, runs the kernel and prints them. `@binding<n>` is the base of buffer `n`.
fn driver(seed: u64, Promotion { form, promise }: Promotion) -> String {
    let mut w = Writer::new(seed);
    let is_displaced = promise == Promise::Displacement;
    let buffers = [(); BUFFERS].map(|()| {
        let words = (0..BUFFER_WORDS).map(|_| w.rng.i64(..)).collect_vec();
        w.global("", 1, &I32.array(BUFFER_WORDS).numbers(&words), 32)
    });
    let inside =
        |buffer, bytes| GLOBAL_POINTER.value(format!("getelementptr (i8, {buffer}, i64 {bytes})"));
    let mut arguments =
        buffers.iter().map(|buffer| inside(buffer, DISPLACEMENT_BYTES)).collect_vec();
    for (number, buffer) in buffers.iter().enumerate() {
        let base = if is_displaced { buffer } else { &arguments[number] };
        w.define(format!("@binding{number} = private alias i8, {base}"));
    }
    arguments.push(int(w.rng.usize(..1 << 31)));
    if is_displaced {
        arguments.extend(vec![int(DISPLACEMENT_BYTES); BUFFERS]);
    }
    if form == Form::IntelBindless {
        w.define(bindless_table(&HANDLES));
        arguments.extend(HANDLES.map(int));
    }
    w.call(&Type::Void, "@kernel", &arguments.iter().collect_vec());
    for buffer in &buffers {
        w.repeat(&int(BUFFER_WORDS), &[], |w, index, _| {
            let address = w.gep(&I32, buffer, std::slice::from_ref(index));
            let word = w.load(&I32, &address, 4);
            w.show(&word);
            Vec::new()
        });
    }
    w.into_program("")
}

struct Kernel<'a> {
    w: &'a mut Writer,
    /// The buffers, then a number known only at run time.
    arguments: &'a [Value],
    allows_negative: bool,
}

impl AsMut<Writer> for Kernel<'_> {
    fn as_mut(&mut self) -> &mut Writer {
        self.w
    }
}

impl Kernel<'_> {
    fn buffer(&mut self) -> Value {
        self.w.pick(&self.arguments[..BUFFERS])
    }

    fn condition(&mut self) -> Value {
        let bits = self.run_time_bits();
        self.w.cast("trunc", &bits, &BOOL)
    }

    fn run_time_bits(&mut self) -> Value {
        let shift = self.w.rng.i64(0..28);
        self.w.binary_with("lshr", &self.arguments[BUFFERS], shift)
    }

    /// An index in `-4..8`, whose range the pass may or may not be able to prove.
    fn index(&mut self) -> Value {
        let ty = self.w.pick(&[I8, Type::Int(16), I32, I64]);
        let bias = if self.allows_negative && self.w.one_in(3) { 4 } else { 0 };
        if self.w.one_in(4) {
            return ty.number(self.w.rng.i64(0..8) - bias);
        }
        let bits = self.run_time_bits();
        let small = self.w.binary_with("and", &bits, 7);
        let mut index = self.w.resize(&small, &ty);
        if self.w.one_in(4) {
            // Adds a zero that no analysis sees: a number times its successor is even.
            let (bits, next) = (self.w.resize(&bits, &I64), self.w.binary_with("add", &bits, 1));
            let next = self.w.resize(&next, &I64);
            let even = self.w.binary("mul", &bits, &next);
            let zero = self.w.binary_with("shl", &even, 63);
            let wide = self.w.resize(&index, &I64);
            index = self.w.binary("add", &wide, &zero);
        }
        self.w.binary_with("sub nsw", &index, bias)
    }

    /// At most 128 bytes below `base` and 224 above, and a multiple of 4.
    fn offset_from(&mut self, base: &Value) -> Value {
        let index = self.index();
        match self.w.rng.u8(..5) {
            0 => self.w.gep(&Type::Struct(vec![I32, I32.array(3)]), base, &[index, int(1), int(2)]),
            1 => {
                let wide = if index.ty == I64 { index } else { self.w.cast("sext", &index, &I64) };
                let (bytes, address) =
                    (self.w.binary_with("mul", &wide, 4), self.w.cast("ptrtoint", base, &I64));
                let [left, right] = self.w.pick(&[[&bytes, &address], [&address, &bytes]]);
                let sum = self.w.binary("add", left, right);
                self.w.cast("inttoptr", &sum, &base.ty)
            }
            _ => {
                let element =
                    self.w.pick(&[I32, I64, Type::Float.vector(4), Type::Float.vector(8)]);
                self.w.gep(&element, base, &[index])
            }
        }
    }

    fn address(&mut self) -> Value {
        let buffer = self.buffer();
        match self.w.rng.u8(..8) {
            0 => buffer,
            1 => {
                let first = self.offset_from(&buffer);
                self.offset_from(&first)
            }
            2 => {
                // Two buffers may meet here, and then the access belongs to neither.
                let [yes, no] = [buffer, self.buffer()].map(|base| self.offset_from(&base));
                let condition = self.condition();
                self.w.select(&condition, &yes, &no)
            }
            3 => {
                let condition = self.condition();
                self.branch(&condition, |this| this.offset_from(&buffer))
            }
            _ => self.offset_from(&buffer),
        }
    }

    fn access(&mut self) {
        let address = self.address();
        match self.w.rng.u8(..8) {
            0 => self.atomic(&address),
            1 => {
                self.repeat(&int(3), &[address], |this, _, carried| {
                    this.copy_from(&carried[0]);
                    vec![this.w.gep(&I32, &carried[0], &[int(2)])]
                });
            }
            _ => self.copy_from(&address),
        }
    }

    fn copy_from(&mut self, source: &Value) {
        let scalar = self.w.pick(&[I8, Type::Int(16), I32, I32, I64, Type::Float, Type::Float]);
        let ty = match self.w.pick(&[1, 1, 1, 2, 3, 4, 8]) {
            1 => scalar,
            lanes => scalar.vector(lanes),
        };
        let volatile = self.w.pick(&["", "", "", "volatile "]);
        let value = self.w.emit(&ty, format!("load {volatile}{ty}, {source}, align 4"));
        let destination = self.address();
        self.w.line(format!("store {volatile}{value}, {destination}, align 4"));
    }

    fn atomic(&mut self, address: &Value) {
        let operand = self.run_time_bits();
        let ordering = self.w.pick(&["monotonic", "monotonic", "seq_cst"]);
        let old = match self
            .w
            .pick(&["add", "sub", "and", "or", "xor", "xchg", "max", "umin", "cmpxchg"])
        {
            "cmpxchg" => {
                let current =
                    self.w.emit(&I32, format!("load atomic i32, {address} {ordering}, align 4"));
                let compared = self.w.pick(&[current, int(1)]);
                let pair = self.w.emit(
                    &Type::Struct(vec![I32, BOOL]),
                    format!("cmpxchg {address}, {compared}, {operand} {ordering} monotonic"),
                );
                let [old, succeeded] = [0, 1].map(|field| self.w.member(&pair, field));
                self.w.select(&succeeded, &old, &int(77))
            }
            operation => {
                self.w.emit(&I32, format!("atomicrmw {operation} {address}, {operand} {ordering}"))
            }
        };
        let destination = self.address();
        self.w.store(&old, &destination, 4);
    }
}
