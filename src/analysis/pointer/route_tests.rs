//! Routes are followed with concrete numbers, and must end at the byte that the offset names.

use fastrand::Rng;

use super::offset::{Offset, Term};
use super::route::{Arm, Position, Route, Router, Variable};
use crate::ir::testing::{random_type, with_editor};
use crate::ir::{Constant, Editor, Type, Value};

#[derive(Debug, PartialEq)]
enum End {
    /// The offset that the path and the position inside add up to.
    Data(i64),
    Padding,
    Outside,
}

struct Follower<'f> {
    editor: &'f Editor,
    object: Type,
    given: &'f dyn Fn(Value) -> i64,
    divisions: Vec<[i64; 2]>,
}

impl Follower<'_> {
    fn number(&self, position: &Position) -> i64 {
        position.evaluate(|variable| match variable {
            Variable::Given(value) => (self.given)(value),
            Variable::Quotient(number) => self.divisions[number][0],
            Variable::Remainder(number) => self.divisions[number][1],
        })
    }

    fn follow(&mut self, route: &Route) -> End {
        match route {
            Route::Padding(_) => End::Padding,
            Route::Outside => End::Outside,
            Route::Divide { dividend, divisor, then } => {
                let (dividend, divisor) = (self.number(dividend), *divisor as i64);
                assert!(dividend >= 0, "the division is unsigned");
                self.divisions.push([dividend / divisor, dividend % divisor]);
                self.follow(then)
            }
            Route::Fork(arms) => {
                let applies =
                    |arm: &&Arm| (0..arm.length as i64).contains(&self.number(&arm.position));
                let taken: Vec<_> = arms.iter().filter(applies).collect();
                assert_eq!(taken.len(), 1, "exactly one arm applies");
                self.follow(&taken[0].route)
            }
            Route::Found(found) => {
                let (mut ty, mut offset) = (self.object, 0);
                for index in found.path.iter().map(|index| self.number(index)) {
                    assert!(
                        (0..ty.member_count() as i64).contains(&index),
                        "{index} is outside {ty}"
                    );
                    offset += self.editor.layout.member_offset(ty, index as u64) as i64;
                    ty = ty.member(index as u64);
                }
                let inside = self.number(&found.inside);
                assert!(ty == found.ty && (0..=found.deepest as i64).contains(&inside));
                End::Data(offset + inside)
            }
        }
    }
}

fn is_data(editor: &Editor, ty: Type, offset: u64) -> bool {
    if offset >= editor.layout.store_size(ty) || ty.member_count() == 0 {
        return offset < editor.layout.store_size(ty);
    }
    let (member, inside) = editor.layout.member_at(ty, offset);
    is_data(editor, ty.member(member), inside)
}

/// Distinct values to stand for indices.
fn symbols(editor: &Editor) -> [Value; 2] {
    [0, 1].map(|number| Constant::int(editor.module.int(32), number))
}

#[test]
fn every_index_is_in_range_whenever_the_offset_is() {
    with_editor(|editor| {
        let (symbols, mut followed) = (symbols(editor), 0);
        for seed in 0..3000 {
            let rng = &mut Rng::with_seed(seed);
            let ty = random_type(editor, rng, 3);
            let size = editor.layout.size(ty) as i64;
            let mut offset = Offset::constant(rng.i64(-8..size + 8));
            let scales =
                [1, 2, 4, 4, 8, 12, 16, -4, editor.layout.size(ty.innermost_element().0) as i64];
            symbols
                .iter()
                .take(rng.usize(..=2))
                .for_each(|&it| offset.add_term(Term::new(it, scales[rng.usize(..scales.len())])));
            let ranges = symbols.map(|_| {
                let low = rng.i64(-6..3);
                (low, low + rng.i64(0..12))
            });
            let are_known = symbols.map(|_| rng.bool());
            let at = |value: Value| usize::from(value == symbols[1]);
            let mut bounds_of = |value| match ranges[at(value)] {
                (low, high) if are_known[at(value)] => (low.into(), high.into()),
                _ => (i32::MIN.into(), i32::MAX.into()),
            };
            let alignment = 1 << rng.u32(..3);
            let route = Router::new(editor.layout, &|_| false, &mut bounds_of).route(
                ty,
                &offset,
                (alignment, 0),
            );
            for values in (ranges[0].0..=ranges[0].1)
                .flat_map(|x| (ranges[1].0..=ranges[1].1).map(move |y| [x, y]))
            {
                let given = |value| values[at(value)];
                let bytes = offset.evaluate(given);
                if (0..size).contains(&bytes) && bytes % alignment as i64 == 0 {
                    let end = Follower { editor, object: ty, given: &given, divisions: Vec::new() }
                        .follow(&route);
                    let right = if is_data(editor, ty, bytes as u64) {
                        End::Data(bytes)
                    } else {
                        End::Padding
                    };
                    assert_eq!(end, right, "seed {seed}: {ty} with {values:?}");
                    followed += 1;
                }
            }
        }
        assert!(followed > 20_000, "only {followed} offsets were in bounds");
    });
}

#[test]
fn proven_index_needs_no_division() {
    with_editor(|editor| {
        let (grid, [x, _]) = (editor.module.int(32).array(4).array(2), symbols(editor));
        // `grid[1][x - 1]`
        let offset = Offset { constant: 12, ..Offset::of(x).scaled(4) };
        let route = |bounds| {
            Router::new(editor.layout, &|_| false, &mut |_| bounds).route(grid, &offset, (4, 0))
        };
        assert!(
            matches!(route((1, 4)), Route::Found(found) if found.path[0].as_constant() == Some(1))
        );
        assert!(matches!(route((0, 4)), Route::Divide { divisor: 4, .. }));
    });
}
