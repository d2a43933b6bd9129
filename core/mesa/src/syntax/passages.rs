//! Items are taken in passages, so that after an edit the rest are confirmed a passage at a time.

use std::hash::BuildHasher;
use std::ops::Range;

use retablo_base::File;
use rustc_hash::FxBuildHasher;

use super::ItemKind;
use super::rows::Row;
use super::split::Idiom;

/// From the top of a pliego, or from a head, to another head. Nothing above a head bears on how the rest is cut.
#[salsa::interned(debug)]
pub struct Passage<'db> {
    #[returns(copy)]
    pub file: File,
    #[returns(copy)]
    pub is_first: bool,
    #[returns(copy)]
    pub servilleta: bool,
    #[returns(copy)]
    pub(super) idiom: Idiom<'db>,
    #[returns(deref)]
    pub text: String,
}

/// The rows of the heads, as far as `== FIN`.
pub(super) fn heads(rows: &[Row<'_>]) -> Vec<usize> {
    let mut heads = Vec::new();
    for (index, kind) in rows.iter().enumerate().filter_map(|(index, row)| Some((index, row.head()?))) {
        heads.push(index);
        if kind == ItemKind::End {
            break;
        }
    }
    heads
}

/// The bytes and the first row of each passage.
pub(super) fn bounds(text: &str, rows: &[Row<'_>], heads: &[usize]) -> Vec<(Range<usize>, usize)> {
    // An edit costs a glance at each passage and a look into one, so the best size grows as a square root.
    let usual = (heads.len().isqrt() / 2).next_power_of_two();
    let (mut bounds, mut start, mut first_row) = (Vec::new(), 0, 0);
    let (mut previous, mut count) = (0, 0);
    for &head in heads {
        let end = rows[head].start;
        count += 1;
        // The text between two heads says whether it ends a passage, so an edit moves no end but its own.
        if count == 2 * usual || FxBuildHasher.hash_one(&text[previous..end]).is_multiple_of(usual as u64) {
            bounds.push((start..end, first_row));
            (start, first_row, count) = (end, head, 0);
        }
        previous = end;
    }
    bounds.push((start..text.len(), first_row));
    bounds
}
