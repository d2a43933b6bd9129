//! How a pane looks at a stage.

use retablo_base::View;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Lens {
    /// `None` obeys the work's camera.
    view: Option<Angle>,
    onion_skin: bool,
    balance: bool,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Angle {
    around: f32,
    above: f32,
    zoom: f32,
}

impl From<Lens> for retablo_base::Lens {
    fn from(Lens { view, onion_skin, balance }: Lens) -> Self {
        let view = view.map(|Angle { around, above, zoom }| View { around, above, zoom });
        Self { view, onion_skin, balance, ..Self::default() }
    }
}

impl From<View> for Angle {
    fn from(View { around, above, zoom }: View) -> Self {
        Self { around, above, zoom }
    }
}
