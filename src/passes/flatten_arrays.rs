//! `dxil-flatten-arrays`: gives arrays of arrays one dimension.
//!
//! ```llvm
//! @g = global [2 x [3 x float]] zeroinitializer
//! %p = getelementptr [2 x [3 x float]], ptr @g, i32 0, i32 %i, i32 1
//! ; becomes
//! @g = global [6 x float] zeroinitializer
//! %p = getelementptr [6 x float], ptr @g, i32 0, i32 %index   ; %i * 3 + 1
//! ```
//!
//! Afterwards no global or alloca holds an array of arrays. No byte moves. DXIL and Vulkan have no
//! pointer arithmetic, so there each access also gets one GEP from its object, and copies and fills
//! of constant size become such accesses.

use crate::analysis::split_rules::SplitRules;
use crate::ir::Filter;
use crate::ir::Pass;

use crate::rewrite::layout::{Shapes, Style, Survey};

pub fn run(pass: &mut Pass) {
    if pass.lacks(Filter::COMPOSITES) {
        return;
    }
    pass.rewrite(|editor| {
        let mut shapes = Shapes::new(editor, Style::Flat, SplitRules::default());
        Survey::of(&shapes)?.retype(&mut shapes)
    });
}
