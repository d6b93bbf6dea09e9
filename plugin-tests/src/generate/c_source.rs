//! C programs with vector data, to meet the IR that a real front end and optimizer write.

use fastrand::Rng;
use itertools::Itertools;

/// How `clang` must read the source from standard input for its results to be defined.
pub const C_FLAGS: [&str; 6] = ["-w", "-fno-strict-aliasing", "-ffp-contract=off", "-x", "c", "-"];

/// `$` stands for the number of the unit, `LANE` for its lane type and `WIDTH` for its lane count.
const UNIT: &str = "
typedef LANE lane$;
typedef LANE vec$ __attribute__((ext_vector_type(WIDTH)));
typedef struct { char tag; vec$ v; LANE s; vec$ w[2]; } record$;
static vec$ row$[4] = { {1, 2}, {3, 4}, 5, {6, 7} };
static vec$ grid$[2][3];
static const vec$ table$[3] = { {9, 8}, 7, {6, 5} };
LINKAGE record$ records$[2] = { { 1, {2, 3}, 4, { {5, 6}, 7 } } };
INLINING static vec$ mix$(vec$ a, vec$ b) { return a.x > b.y ? a - b : b + (lane$)1; }
INLINING static void bump$(vec$ *p, unsigned n) { while (n--) *p++ += (lane$)2; }
INLINING static record$ turn$(record$ r) { r.w[1] = r.v; r.s += r.w[0].y; return r; }
static void show$(vec$ v) { for (int i = 0; i < WIDTH; i++) printf(\"$ %.1f\\n\", (double)v[i]); }

void unit$(void) {
  vec$ local[3] = { 1, {2, 3} }, one = table$[opaque(1)];
  record$ record = { 2, 3 };
STATEMENTS
  for (int i = 0; i < 4; i++) show$(row$[i]);
  for (int i = 0; i < 6; i++) show$(grid$[i / 3][i % 3]);
  for (int i = 0; i < 3; i++) show$(local[i]);
  for (int i = 0; i < 2; i++) show$(records$[i].v + records$[i].w[0] - records$[i].w[1] + records$[i].s);
  show$(one + record.v + record.w[0] - record.w[1] + record.s);
}
";

const PREAMBLE: &str = "int printf(const char *, ...);
static unsigned opaque(unsigned n) { volatile unsigned hidden = n; return hidden; }
";

/// A program of `units` independent parts, each with its own vector type and data.
pub fn c_source(seed: u64, units: usize) -> String {
    let mut source = Source { rng: Rng::with_seed(seed), width: 0 };
    let definitions: String = (0..units).map(|number| source.unit(number)).collect();
    let calls = (0..units).map(|number| format!("unit{number}();")).join(" ");
    format!("{PREAMBLE}{definitions}\nint main(void) {{ {calls} }}\n")
}

struct Source {
    rng: Rng,
    width: usize,
}

impl Source {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn unit(&mut self, number: usize) -> String {
        self.width = self.pick(&[2, 3, 3, 3, 4]);
        // Only unsigned and floating-point lanes, since signed ones must not overflow.
        let lane =
            self.pick(&["float", "float", "unsigned", "double", "unsigned short", "unsigned long"]);
        let statements =
            (0..self.rng.u8(4..12)).map(|_| format!("  {}", self.statement())).join("\n");
        UNIT.replace("STATEMENTS", &statements)
            .replace("LINKAGE", self.pick(&["static", "static", ""]))
            .replace("INLINING", self.pick(&["", "__attribute__((noinline))"]))
            .replace("LANE", lane)
            .replace("WIDTH", &self.width.to_string())
            .replace('$', &number.to_string())
    }

    fn index(&mut self, below: usize) -> String {
        let index = self.rng.usize(..below);
        if self.rng.bool() { index.to_string() } else { format!("opaque({index})") }
    }

    fn record(&mut self) -> String {
        if self.rng.bool() { "record".into() } else { format!("records$[{}]", self.index(2)) }
    }

    fn variable(&mut self) -> String {
        match self.rng.u8(..7) {
            0 | 1 => format!("row$[{}]", self.index(4)),
            2 => format!("grid$[{}][{}]", self.index(2), self.index(3)),
            3 => format!("local[{}]", self.index(3)),
            4 => format!("{}.v", self.record()),
            5 => format!("{}.w[{}]", self.record(), self.index(2)),
            _ => "one".into(),
        }
    }

    /// `count` different lanes.
    fn swizzle(&mut self, count: usize) -> String {
        let mut lanes = ['x', 'y', 'z', 'w'];
        self.rng.shuffle(&mut lanes[..self.width]);
        lanes[..count].iter().collect()
    }

    fn value(&mut self) -> String {
        match self.rng.u8(..7) {
            0 => format!("table$[{}]", self.index(3)),
            1 => format!("{}.{}", self.variable(), self.swizzle(self.width)),
            2 => format!("mix$({}, {})", self.variable(), self.variable()),
            3 => format!("({} {} {})", self.value(), self.pick(&["+", "-"]), self.variable()),
            4 => format!("({} * (lane$)3)", self.variable()),
            _ => self.variable(),
        }
    }

    fn lane(&mut self) -> String {
        format!("{}[{}]", self.variable(), self.index(self.width))
    }

    fn statement(&mut self) -> String {
        match self.rng.u8(..14) {
            0 | 1 => format!("{} += {};", self.variable(), self.value()),
            2 => format!("{} = {};", self.lane(), self.lane()),
            3 => format!(
                "{}.{} = {}.{};",
                self.variable(),
                self.swizzle(2),
                self.value(),
                self.swizzle(2)
            ),
            4 => format!("{} = {};", self.record(), self.record()),
            5 => format!("{} = turn$({});", self.record(), self.record()),
            6 => format!(
                "bump$({} + {}, {});",
                self.pick(&["row$", "local", "grid$[1]"]),
                self.index(2),
                self.index(3)
            ),
            7 => format!(
                "*(opaque({}) ? &{} : &{}) -= {};",
                self.rng.u8(..2),
                self.variable(),
                self.variable(),
                self.value()
            ),
            8 => format!("((lane$ *)&{})[{}] += 5;", self.variable(), self.index(self.width)),
            9 => format!(
                "__builtin_memmove(row$ + {}, {}, {} * sizeof(vec$));",
                self.index(2),
                self.pick(&["row$ + 1", "local", "table$"]),
                self.index(4)
            ),
            10 => format!("__builtin_memset(grid$[{}], 0, sizeof grid$[0]);", self.index(2)),
            11 => format!(
                "for (vec$ *p = row$; p != row$ + {}; p++) *p += {};",
                self.index(5),
                self.value()
            ),
            12 => format!(
                "for (unsigned i = 0; i < {}; i++) grid$[i % 2][i / 2] += row$[i % 4];",
                self.index(7)
            ),
            _ => format!("{} = {};", self.variable(), self.value()),
        }
    }
}
