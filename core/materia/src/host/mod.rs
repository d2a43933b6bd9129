//! The pass host: applies chains to pictures, on wgpu.
//!
//! Every texture is new and starts at zero, so nothing of one frame can show in another. All that
//! outlives a call is compiled programs and checkpoints of state, and both are bounded.

mod failure;
mod frame;
mod guard;
mod program;
mod state;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use retablo_base::{Cancel, Picture, Size};
use retablo_canvas::Memo;

pub use self::failure::Failure;
use self::frame::Frame;
use self::program::Program;
use self::state::Checkpoints;
use crate::{Chain, Materia};

/// Room for all of retablo's own, and for some versions of one that is being edited.
const PROGRAMS: usize = 32;
/// An 8K frame, whose textures take 265 MB each.
const MOST_PIXELS: u64 = 8192 * 4320;
const FRAMES_A_SECOND: f64 = 24.0;

pub struct Host {
    adapter: Adapter,
    device: wgpu::Device,
    queue: wgpu::Queue,
    sampler: wgpu::Sampler,
    programs: Memo,
    checkpoints: Checkpoints,
    /// Why the device is of no more use, once it is not.
    broken: Arc<OnceLock<Failure>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adapter {
    pub name: String,
    /// It runs on the processor, which is too slow for playback.
    pub software: bool,
}

/// All that a materia may know of when it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// Seconds since the scene began.
    pub time: f64,
    pub frame: u32,
    pub seed: u32,
}

impl Moment {
    /// At 24 frames a second.
    pub fn at(time: f64, seed: u32) -> Self {
        Self { time, frame: (time * FRAMES_A_SECOND + 1e-6) as u32, seed }
    }
}

/// The process's host. The first call starts wgpu, and its outcome stands.
pub fn host() -> Result<Arc<Host>, Failure> {
    static HOST: OnceLock<Result<Arc<Host>, Failure>> = OnceLock::new();
    HOST.get_or_init(|| Host::start().map(Arc::new)).clone()
}

impl Host {
    /// A host with a device of its own, on the fastest adapter.
    pub fn start() -> Result<Self, Failure> {
        // A debug build would otherwise look for the driver's validation layers.
        let flags = wgpu::InstanceFlags::empty();
        let descriptor = wgpu::InstanceDescriptor { flags, ..wgpu::InstanceDescriptor::new_without_display_handle() };
        let instance = wgpu::Instance::new(descriptor.with_env());
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| Failure::NoAdapter)?;
        let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| Failure::Lost(error.to_string()))?;

        let broken = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (broken.clone(), broken.clone());
        device.set_device_lost_callback(move |reason, message| {
            drop(on_loss.set(Failure::Lost(if message.is_empty() { format!("{reason:?}") } else { message })));
        });
        // wgpu's own handler panics.
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(Failure::Lost(error.to_string())))));
        let filter = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        });
        let info = adapter.get_info();
        let adapter = Adapter { name: info.name, software: info.device_type == wgpu::DeviceType::Cpu };
        let (programs, checkpoints) = (Memo::new(PROGRAMS), Checkpoints::default());
        Ok(Self { adapter, device, queue, sampler, programs, checkpoints, broken })
    }

    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    /// Gives the device up, as a driver may at any time. Every later frame fails as [`Failure::Lost`].
    pub fn lose_device(&self) {
        self.device.destroy();
    }

    /// A pure function of its arguments, whatever was asked before. Any thread may call it.
    pub fn apply(&self, chain: &Chain, picture: &Picture, moment: Moment, cancel: &Cancel) -> Result<Picture, Failure> {
        if chain.links.is_empty() || picture.rgba.is_empty() {
            return Ok(picture.clone());
        }
        self.is_sound()?;
        // wgpu still panics where a driver fails in the middle of a submission or a wait.
        let drawn =
            catch_unwind(AssertUnwindSafe(|| self.catching(|| Frame::new(self, cancel).draw(chain, picture, moment))));
        let drawn = drawn.unwrap_or_else(|_| Err(Failure::Lost("the driver failed".to_owned())));
        if drawn.is_err() {
            let _ = catch_unwind(AssertUnwindSafe(|| {
                // wgpu holds what was uploaded until something is submitted.
                self.queue.submit([]);
                // Whatever failed on a lost device failed for that reason, which only a poll reports.
                self.device.poll(wgpu::PollType::Poll)
            }));
            self.is_sound()?;
        }
        drawn
    }

    fn is_sound(&self) -> Result<(), Failure> {
        self.broken.get().cloned().map_or(Ok(()), Err)
    }

    /// Turns the errors that wgpu raises on this thread into a value.
    fn catching<T>(&self, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let (outer, middle, inner) =
            [Validation, OutOfMemory, Internal].map(|kind| self.device.push_error_scope(kind)).into();
        let result = work();
        let errors = [inner, middle, outer].map(|scope| pollster::block_on(scope.pop()));
        errors.into_iter().flatten().next().map_or(result, |error| Err(Failure::rejected(&error)))
    }

    fn program(&self, materia: &Materia) -> Result<Arc<Program>, Failure> {
        let compile = || Arc::new(self.catching(|| Program::new(&self.device, materia)).map(Arc::new));
        Result::clone(&self.programs.keep((materia.digest, materia.is_untried), compile))
    }

    fn admit(&self, size: Size) -> Result<(), Failure> {
        let limits = self.device.limits();
        let side = limits.max_texture_dimension_2d;
        let pixels = MOST_PIXELS.min(limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) / 4);
        let fits = size.width.max(size.height) <= side && u64::from(size.width) * u64::from(size.height) <= pixels;
        if fits { Ok(()) } else { Err(Failure::TooLarge { size, side, pixels }) }
    }
}
