//! Whole loads, stores, selects and phis of aggregates too large to unroll.
//!
//! `lli` takes minutes over these, so the results are predicted instead: a table's contents follow
//! from one number, its tag.

use super::types::{I32, Type, Value, int};
use super::writer::{ControlFlow, Writer};
use crate::Toolchain;
use crate::case::Program;

struct Table {
    pointer: Value,
    tag: i64,
}

pub fn generate(toolchain: &Toolchain, seed: u64) -> Program {
    let mut w = Writer::new(seed);
    let length = w.rng.usize(1000..5000);
    let element = w.pick(&[I32, I32.vector(3), I32.vector(4)]);
    let array = element.array(length);
    let ty = if w.rng.bool() { Type::Struct(vec![array.clone(), I32.vector(2)]) } else { array };
    let element_at = |w: &mut Writer, table: &Value, index: &Value| {
        w.gep(&element, table, std::slice::from_ref(index))
    };

    let mut tables = [1000, 20000, 300000].map(|tag| {
        let pointer = if w.one_in(3) {
            w.alloca(&ty, 16)
        } else {
            w.global("internal", 0, &ty.value("zeroinitializer"), 16)
        };
        w.repeat(&int(length), &[], |w, index, _| {
            let number = w.binary_with("add", index, tag);
            let value =
                if element.is_vector() { w.splat(&number, element.count()) } else { number };
            let address = element_at(w, &pointer, index);
            w.store(&value, &address, 4);
            Vec::new()
        });
        Table { pointer, tag }
    });

    for _ in 0..3 {
        w.rng.shuffle(&mut tables);
        let loaded = [0, 1].map(|index| w.load(&ty, &tables[index].pointer, 16));
        let (mut values, mut tags) = (loaded.to_vec(), [tables[0].tag, tables[1].tag]);
        let choice = w.rng.usize(..2);
        let first_is_chosen = w.opaque(&Type::Int(1), (choice == 0).into());
        match w.rng.u8(..4) {
            0 => {
                values[0] = w.select(&first_is_chosen, &loaded[0], &loaded[1]);
                tags[0] = tags[choice];
            }
            1 => {
                let mut arms = loaded.into_iter();
                values[0] =
                    w.branch(&first_is_chosen, |_| arms.next().expect("a branch has two arms"));
                tags[0] = tags[choice];
            }
            2 => {
                let trips = w.opaque(&I32, 2 + choice as i64);
                values = w.repeat(&trips, &loaded, |_, _, carried| {
                    vec![carried[1].clone(), carried[0].clone()]
                });
                tags.rotate_left(choice);
            }
            _ => {}
        }
        // The first store overwrites what the second value was loaded from.
        for (source, destination) in [(0, 1), (1, 2 * choice)] {
            w.store(&values[source], &tables[destination].pointer, 16);
            tables[destination].tag = tags[source];
        }
        for table in &tables {
            for index in [0, w.rng.usize(..length), length - 1] {
                let operand = w.index(index);
                let address = element_at(&mut w, &table.pointer, &operand);
                let value = w.load(&element, &address, 4);
                w.expect(&value, &vec![table.tag + index as i64; element.count().max(1)]);
            }
        }
    }
    w.into_checked_program(&toolchain.host_header(""))
}
