//! The few colours that best stand for those of many pictures.

use retablo_base::Picture;

use super::palette::{CELLS, WEIGHTS, cell_of, is_clear};

/// A colour counts as its pixels to this power, or a sky would take the whole palette from a face.
const COMMONNESS: f64 = 0.9;

/// The pixels in each cell of the colour cube, and the sums of their channels.
pub struct Histogram(Vec<[u32; 4]>);

struct Shade {
    color: [f64; 3],
    weight: f64,
}

struct Cluster {
    shades: Vec<Shade>,
    mean: [f64; 3],
    /// The squared error along each channel.
    spread: [f64; 3],
}

impl Default for Histogram {
    fn default() -> Self {
        Self(vec![[0; 4]; CELLS])
    }
}

impl Histogram {
    /// It has room for 16 million pixels in all.
    pub fn add(&mut self, picture: &Picture) {
        for pixel in picture.rgba.as_chunks().0.iter().filter(|pixel| !is_clear(pixel)) {
            let cell = &mut self.0[cell_of(pixel)];
            let [red, green, blue, _] = *pixel;
            *cell = [cell[0] + red as u32, cell[1] + green as u32, cell[2] + blue as u32, cell[3] + 1];
        }
    }

    /// At least one. The cluster with the most error is halved until there are `most`.
    pub fn colors(&self, most: usize) -> Vec<[u8; 3]> {
        let shade = |&[red, green, blue, count]: &[u32; 4]| Shade {
            color: [red, green, blue].map(|sum| f64::from(sum) / f64::from(count)),
            weight: f64::from(count).powf(COMMONNESS),
        };
        let mut clusters = vec![Cluster::of(self.0.iter().filter(|cell| cell[3] > 0).map(shade).collect())];
        while clusters.len() < most {
            let divisible = (0..clusters.len()).filter(|&index| clusters[index].shades.len() > 1);
            let Some(worst) = divisible.max_by(|&a, &b| clusters[a].error().total_cmp(&clusters[b].error())) else {
                break;
            };
            let halves = clusters.swap_remove(worst).halves();
            clusters.extend(halves);
        }
        clusters.iter().map(|cluster| cluster.mean.map(|channel| channel.round() as u8)).collect()
    }
}

impl Cluster {
    fn of(shades: Vec<Shade>) -> Self {
        let sum = |value: &dyn Fn(&Shade) -> f64| shades.iter().map(|shade| shade.weight * value(shade)).sum::<f64>();
        let weight = sum(&|_| 1.0).max(f64::MIN_POSITIVE);
        let mean = [0, 1, 2].map(|channel| sum(&|shade| shade.color[channel]) / weight);
        let spread = [0, 1, 2]
            .map(|channel| f64::from(WEIGHTS[channel]) * sum(&|shade| (shade.color[channel] - mean[channel]).powi(2)));
        Self { shades, mean, spread }
    }

    fn error(&self) -> f64 {
        self.spread.iter().sum()
    }

    fn halves(self) -> [Self; 2] {
        let widest = (0..3).max_by(|&a, &b| self.spread[a].total_cmp(&self.spread[b])).unwrap_or(0);
        let (lower, upper) = self.shades.into_iter().partition(|shade| shade.color[widest] < self.mean[widest]);
        [lower, upper].map(Self::of)
    }
}
