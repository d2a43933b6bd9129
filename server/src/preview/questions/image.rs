//! A picture inside an answer.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use retablo_base::Picture;
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Image {
    media_type: &'static str,
    base64: String,
}

impl Image {
    pub fn exact(picture: &Picture) -> Self {
        Self::from_png(&retablo_canvas::encode_png_fast(picture))
    }

    pub fn from_png(png: &[u8]) -> Self {
        Self { media_type: "image/png", base64: STANDARD.encode(png) }
    }

    pub fn lossy(picture: &Picture) -> Self {
        Self { media_type: "image/jpeg", base64: STANDARD.encode(crate::film::jpeg(picture)) }
    }
}
