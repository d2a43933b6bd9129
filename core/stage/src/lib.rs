//! Draws the bodies and scenes of .motion, on the CPU.
//!
//! The simulator gives a skeleton for each character. `figure` and `props` model solids on those, `director`
//! places the camera, and `raster` draws the solids between the `ground` and the speech `bubble`s.

mod balance;
mod bubble;
mod bvh;
mod camera;
mod color;
mod decal;
mod dice;
mod director;
mod figure;
mod frame;
mod ground;
mod performance;
mod poster;
mod props;
mod raster;
mod script;
mod shoot;
mod solid;

pub use self::frame::Frame;
pub use self::performance::Performance;
pub use self::script::Stage;
