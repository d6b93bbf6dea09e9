//! The `Process...TessFactors` functions, with `main` as a hull shader's patch constant function.

use itertools::Itertools;

use super::super::types::Type;
use super::{Data, Form, Shader, floats};

/// In the order of their numbers in DXC's metadata, which start at one.
const PARTITIONINGS: [Partitioning; 4] = [
    Partitioning { range: (1.0, 64.0), round: f64::ceil },
    Partitioning { range: (1.0, 64.0), round: |factor| factor.log2().ceil().exp2() },
    Partitioning { range: ODD, round: |factor| factor },
    Partitioning { range: (2.0, 64.0), round: |factor| factor },
];

const ODD: (f64, f64) = (1.0, 63.0);

#[derive(Clone, Copy)]
struct Partitioning {
    range: (f64, f64),
    round: fn(f64) -> f64,
}

fn vector(numbers: &[f64]) -> Data {
    floats(Form::Vector(numbers.len()), &Type::Float, numbers)
}

impl Partitioning {
    fn clamp(self, factor: f64) -> f64 {
        factor.clamp(self.range.0, self.range.1)
    }

    fn rounded(self, factors: &[f64]) -> Data {
        vector(&factors.iter().map(|&factor| (self.round)(self.clamp(factor))).collect_vec())
    }

    /// `mean` is 0, 1 or 2 for the average, the largest and the smallest.
    fn inside(self, edges: &[f64], scale: f64, mean: usize) -> f64 {
        let edges = edges.iter().map(|edge| edge.max(1.0)).sorted_by(f64::total_cmp).collect_vec();
        let means =
            [edges.iter().sum::<f64>() / edges.len() as f64, edges[edges.len() - 1], edges[0]];
        let scaled = self.clamp(means[mean] * scale.clamp(0.0, 1.0));
        if self.range == ODD && scaled < 3.0 { means[mean % 2].min(3.0) } else { scaled }
    }
}

impl Shader {
    pub(super) fn tessellation(&mut self, choice: usize) {
        self.w.define("!dx.fnprops = !{!0}".into());
        self.w.define(format!("!0 = !{{ptr @main, i32 3, ptr @main, i8 3, i8 {}}}", choice + 1));
        let partitioning = PARTITIONINGS[choice];

        let lines = self.factors(2);
        let (raw, rounded): (Vec<_>, Vec<_>) =
            lines.chunks(1).map(|it| (vector(it), partitioning.rounded(it))).unzip();
        self.check_with_outputs(("op.", 51), &raw, None, &rounded);

        for (first_opcode, edges, axes, results) in [(48, 4, 2, 2), (52, 4, 1, 2), (55, 3, 1, 1)] {
            for mean in 0..3 {
                let (edges, scales) = (self.factors(edges), self.eighths(axes, -1..=10));
                let mut inside = (edges.chunks(edges.len() / axes).zip(&scales))
                    .map(|(edges, &scale)| partitioning.inside(edges, scale, mean))
                    .collect_vec();
                inside.resize(results, inside[0]);
                if partitioning.range == ODD {
                    let least = inside.iter().copied().fold(0.0, f64::max).min(3.0);
                    inside.iter_mut().for_each(|axis| *axis = axis.max(least));
                }
                let outputs =
                    [partitioning.rounded(&edges), partitioning.rounded(&inside), vector(&inside)];
                self.check_with_outputs(
                    ("op.", first_opcode + mean),
                    &[vector(&edges), vector(&scales)],
                    None,
                    &outputs,
                );
            }
        }
    }

    /// Small and large ones. They are all a little over an eighth, so that no average is so close
    /// to a whole number that rounding errors could carry it across.
    fn factors(&mut self, count: usize) -> Vec<f64> {
        let limit = self.w.pick(&[32, 80, 600]);
        self.eighths(count, 0..=limit).into_iter().map(|eighth| eighth + 1.0 / 1024.0).collect()
    }
}
