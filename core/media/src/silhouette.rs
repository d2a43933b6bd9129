//! The line along which a figure with a transparent background is cut out.

use retablo_base::Picture;

/// Along the picture's longer side.
const CELLS: usize = 256;
/// The paper that is left around the figure, in cells for each hundred of its longer side.
const MARGIN: f32 = 2.4;
const BORDER: usize = 10;
/// Of a speckled picture, only the largest islands are cut.
const MOST_ISLANDS: usize = 48;

/// In units of which the picture's longer side is 1, from its top left.
#[derive(Clone, Debug, PartialEq)]
pub struct Silhouette {
    /// The corners of the box around all that is opaque.
    pub extent: [[f32; 2]; 2],
    /// One for each island, clockwise, a little outside it. Its points are a cell apart.
    pub outlines: Vec<Vec<[f32; 2]>>,
}

impl Silhouette {
    /// `None` if there is no figure to follow: all of the picture is opaque, or none.
    pub fn of(picture: &Picture) -> Option<Self> {
        let (width, height) = (picture.size.width as usize, picture.size.height as usize);
        let longer = width.max(height);
        let is_opaque = |pixel: &[u8; 4]| pixel[3] >= 64;
        let pixels = picture.rgba.as_chunks().0;
        if pixels.iter().all(is_opaque) {
            return None;
        }
        let [columns, rows] = [width, height].map(|side| (side * CELLS).div_ceil(longer) + 2 * BORDER);
        let cells = |pixel: usize| pixel * CELLS / longer + BORDER..((pixel + 1) * CELLS).div_ceil(longer) + BORDER;
        let (mut figure, mut low, mut high) = (vec![false; columns * rows], [usize::MAX; 2], [0; 2]);
        for (index, _) in pixels.iter().enumerate().filter(|(_, pixel)| is_opaque(pixel)) {
            let (x, y) = (index % width, index / width);
            (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x + 1), high[1].max(y + 1)]);
            cells(y).for_each(|row| figure[row * columns..][cells(x)].fill(true));
        }
        let extent = [low, high].map(|corner| corner.map(|at| at as f32 / longer as f32));
        let span = high[0].checked_sub(low[0])?.max(high[1] - low[1]) * CELLS / longer;
        let paper = grown(&figure, columns, (span as f32 * MARGIN / 100.0).max(1.5));
        let in_units = |outline: Vec<[usize; 2]>| smoothed(&outline).map(|at| at.map(from_cells)).collect();
        Some(Self { extent, outlines: islands(&paper, columns).into_iter().map(in_units).collect() })
    }
}

fn from_cells(at: f32) -> f32 {
    (at - BORDER as f32) / CELLS as f32
}

fn grown(figure: &[bool], columns: usize, radius: f32) -> Vec<bool> {
    let (mut paper, reach) = (vec![false; figure.len()], radius as usize);
    for (index, _) in figure.iter().enumerate().filter(|(_, is_figure)| **is_figure) {
        for row in 0..=2 * reach {
            let across = (radius.powi(2) - (row.abs_diff(reach) as f32).powi(2)).sqrt() as usize;
            let middle = index + row * columns - reach * columns;
            paper[middle - across..=middle + across].fill(true);
        }
    }
    paper
}

/// The corners of cells along the outside of each island. Scissors cut no holes.
fn islands(paper: &[bool], columns: usize) -> Vec<Vec<[usize; 2]>> {
    let (mut traced, mut found) = (vec![false; paper.len()], Vec::new());
    for start in columns..paper.len() {
        if !paper[start] || paper[start - columns] || traced[start] {
            continue;
        }
        // A corner goes by the cell below and right of it. The walk keeps the paper on its right.
        let (mut corner, mut heading, mut outline, mut turning) = (start, 0, Vec::new(), 0);
        while outline.is_empty() || (corner, heading) != (start, 0) {
            traced[corner] |= heading == 0;
            outline.push([corner % columns, corner / columns]);
            corner = [corner + 1, corner + columns, corner - 1, corner - columns][heading];
            let around = [corner - columns, corner, corner - 1, corner - columns - 1].map(|cell| paper[cell]);
            let turn = if around[heading] { -1 } else { i32::from(!around[(heading + 1) % 4]) };
            (heading, turning) = ((heading as i32 + turn).rem_euclid(4) as usize, turning + turn);
        }
        found.extend((turning > 0).then_some(outline));
    }
    found.sort_by_key(|outline| std::cmp::Reverse(outline.len()));
    found.truncate(MOST_ISLANDS);
    found
}

fn smoothed(outline: &[[usize; 2]]) -> impl Iterator<Item = [f32; 2]> {
    const SPAN: usize = 7;
    let mean = |index: usize, axis: usize| {
        (index..index + SPAN).map(|at| outline[at % outline.len()][axis]).sum::<usize>() as f32 / SPAN as f32
    };
    (0..outline.len()).map(move |index| [mean(index, 0), mean(index, 1)])
}

#[cfg(test)]
mod tests {
    use retablo_base::Size;

    use super::*;

    fn silhouette(rows: &[&str]) -> Option<Silhouette> {
        let rgba = rows.concat().bytes().flat_map(|cell| [0, 0, 0, if cell == b'#' { 255 } else { 0 }]).collect();
        Silhouette::of(&Picture { size: Size { width: rows[0].len() as u32, height: rows.len() as u32 }, rgba })
    }

    #[test]
    fn each_island_has_an_outline_and_no_hole_has() {
        let found = silhouette(&["........", "###.....", "#.#...#.", "###....."]).unwrap();
        assert_eq!((found.outlines.len(), found.extent), (2, [[0.0, 0.125], [0.875, 0.5]]));
        assert!(found.outlines[0].iter().all(|&[x, y]| !(0.0..0.375).contains(&x) || !(0.125..0.5).contains(&y)));
    }

    #[test]
    fn a_full_or_an_empty_picture_has_none() {
        assert_eq!([silhouette(&["##"]), silhouette(&[".."])], [None, None]);
    }
}
