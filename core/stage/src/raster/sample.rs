//! What pixels keep of the surfaces that cross them, in whatever order they come.

use super::lanes::{Lanes, Paint, Triple, share};

/// Two surfaces closer in depth than this many pixels share the pixel, which smooths where they cross.
pub const CROSSING: f32 = 0.45;
const NOTHING: Lanes = Lanes::splat(-1e30);

/// For each pixel, the nearest surface that fills it, and the edges in front of that which only partly do.
#[derive(Clone, Copy)]
pub struct Samples {
    pub nearness: Lanes,
    color: Triple,
    edge_nearness: Lanes,
    edge_color: Triple,
    edge_cover: Lanes,
    /// How much of the light is kept from the ground.
    pub shadow: Lanes,
}

impl Samples {
    pub const EMPTY: Self = Self {
        nearness: NOTHING,
        color: Triple::ZERO,
        edge_nearness: NOTHING,
        edge_color: Triple::ZERO,
        edge_cover: Lanes::ZERO,
        shadow: Lanes::ZERO,
    };

    /// `cover` is from 0 to 1.
    #[inline(always)]
    pub fn add(&mut self, nearness: Lanes, color: Triple, cover: Lanes) {
        let (fills, lead) = (cover.cmpge(Lanes::ONE), self.lead(nearness));
        if fills.any() {
            self.color = self.color.mix(color, Lanes::select(fills, lead, Lanes::ZERO));
            self.nearness = Lanes::select(fills, self.nearness.max(nearness), self.nearness);
        }
        let cover = Lanes::select(fills, Lanes::ZERO, cover * lead);
        let touches = cover.cmpgt(Lanes::ZERO);
        if !touches.any() {
            return;
        }
        let kept = self.edge_cover * self.lead(self.edge_nearness);
        // Edges that meet in a pixel mostly run together, so the one hides as much of the other as it can.
        let own = Lanes::select(nearness.cmpgt(self.edge_nearness), cover, cover - kept);
        let both = cover.max(kept);
        self.edge_color = self.edge_color.mix(color, share(own / both));
        self.edge_cover = Lanes::select(touches, both, self.edge_cover);
        self.edge_nearness = Lanes::select(touches, self.edge_nearness.max(nearness), self.edge_nearness);
    }

    /// Lays them over the backdrop, which is opaque wherever there is a shadow.
    #[inline(always)]
    pub fn resolve(&self, pixels: &mut [[u8; 4]]) {
        let filled = self.nearness.cmpgt(NOTHING);
        let paint = if filled.all() {
            Paint { color: self.color, alpha: Lanes::ONE }
        } else if filled.any() || (self.edge_cover + self.shadow).cmpgt(Lanes::ZERO).any() {
            let backdrop = Paint::load(pixels);
            let shaded = Paint { color: backdrop.color.shaded(self.shadow), ..backdrop };
            shaded.under(self.color, Lanes::select(filled, Lanes::ONE, Lanes::ZERO))
        } else {
            return;
        };
        paint.under(self.edge_color, self.edge_cover * self.lead(self.edge_nearness)).store(pixels);
    }

    /// How much of something at `nearness` shows in front of the filling surface.
    #[inline(always)]
    fn lead(&self, nearness: Lanes) -> Lanes {
        share(0.5 + (nearness - self.nearness) * (0.5 / CROSSING))
    }
}
