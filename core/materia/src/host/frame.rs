//! One picture's way through a chain.

use std::collections::HashMap;
use std::sync::{LazyLock, mpsc};
use std::time::{Duration, Instant};

use retablo_base::{Cancel, Picture, Size};
use retablo_canvas::digest;
use wgpu::{Buffer, BufferUsages, TextureFormat, TextureUsages, TextureView};

use super::program::{Entry, Program, Role};
use super::state::{self, Checkpoint, TICKS_A_SECOND};
use super::{Failure, Host, Moment};
use crate::expand::Expansion;
use crate::header::SLOTS;
use crate::{Chain, Link, Materia};

const LIGHT: TextureFormat = TextureFormat::Rgba16Float;
/// Steps go to the device in batches that write about this much, so that a cancel is soon seen.
const BATCH_BYTES: u64 = 16 << 20;
/// On Metal a pass takes up to three command buffers, and the device is lost once all threads hold 4,096.
const BATCH_STEPS: u64 = 32;
/// How often a wait looks up to see whether it is still wanted.
const GLANCE: Duration = Duration::from_millis(20);
const PATIENCE: Duration = Duration::from_secs(60);

static CONVERT: LazyLock<Materia> = LazyLock::new(|| {
    let source = include_str!("convert.wgsl");
    Materia::new("convert", source, Expansion::new(source, &|_| None).text)
});

pub struct Frame<'a> {
    host: &'a Host,
    cancel: &'a Cancel,
    encoder: wgpu::CommandEncoder,
    /// Where a guarded loop says that it was stopped.
    alarm: Buffer,
}

/// The uniform of §18.2.
#[derive(Clone, Copy)]
struct Plano {
    size: Size,
    moment: Moment,
    paso: u32,
    slots: [f32; SLOTS],
}

/// What an entry point may read.
#[derive(Clone)]
struct Inputs {
    input: TextureView,
    original: TextureView,
    pictures: Vec<TextureView>,
    state: Option<TextureView>,
}

#[derive(Clone)]
enum Resource {
    Texture(TextureView),
    Buffer(Buffer),
    Sampler,
}

/// A materia's own writable resources, by their binding in group 1.
type Scratch = HashMap<u32, Resource>;

/// What an entry point wrote.
#[derive(Default)]
struct Written {
    output: Option<TextureView>,
    state: Option<TextureView>,
}

impl<'a> Frame<'a> {
    pub fn new(host: &'a Host, cancel: &'a Cancel) -> Self {
        let alarm = buffer(host, 4, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        Self { host, cancel, encoder: host.device.create_command_encoder(&Default::default()), alarm }
    }

    pub fn draw(mut self, chain: &Chain, picture: &Picture, moment: Moment) -> Result<Picture, Failure> {
        let size = picture.size;
        let mut light = self.upload(picture)?;
        for (index, link) in chain.links.iter().enumerate() {
            let program = self.host.program(&link.materia)?;
            let pictures = link.pictures.iter().map(|picture| self.upload(picture)).collect::<Result<_, _>>()?;
            let mut inputs = Inputs { pictures, ..Inputs::of(light) };
            let own = Moment { time: link.time.unwrap_or(moment.time), ..moment };
            let mut plano = Plano { size, moment: own, paso: 0, slots: link.slots };
            if !program.steps.is_empty() {
                let seen = || fingerprint(picture, &chain.links[..=index], (index > 0).then_some(moment));
                inputs.state = Some(self.state(&program, link, plano, &inputs, seen)?);
            }
            let mut scratch = Scratch::new();
            for pass in &program.passes {
                inputs.input = self.dispatch(pass, plano, &inputs, &mut scratch).output.unwrap_or(inputs.input);
                plano.paso += 1;
            }
            light = inputs.input;
        }
        self.download(light, size)
    }

    /// The state after every tick up to the link's time, replayed from the nearest checkpoint.
    /// `seen` stands for the link's input and pictures.
    fn state(
        &mut self,
        program: &Program,
        link: &Link,
        plano: Plano,
        inputs: &Inputs,
        seen: impl FnOnce() -> u128,
    ) -> Result<TextureView, Failure> {
        let (header, seed) = (&link.materia.header, plano.moment.seed);
        let size = header.state.unwrap_or(plano.size);
        self.host.admit(size)?;
        let looks = |step: &Entry| step.uses(|role| matches!(role, Role::Input | Role::Original | Role::Picture(_)));
        let seen = program.steps.iter().any(looks).then(seen);
        let key = digest((link.materia.digest, link.slots.map(f32::to_bits), seed, size, seen));
        let last = state::ticks_at(plano.moment.time);
        let start = || Checkpoint { key, tick: 0, size, state: self.texture(size, LIGHT) };
        let mut now = self.host.checkpoints.before(key, last).unwrap_or_else(start);
        let steps = program.steps.len() * header.steps.unwrap_or(1) as usize;
        let mut unsent = 0;
        while now.tick < last {
            let moment = Moment { time: f64::from(now.tick) / f64::from(TICKS_A_SECOND), frame: now.tick, seed };
            for (paso, step) in (now.tick.wrapping_mul(steps as u32)..).zip(program.steps.iter().cycle().take(steps)) {
                let inputs = Inputs { state: Some(now.state.clone()), ..inputs.clone() };
                let written = self.dispatch(step, Plano { size, moment, paso, ..plano }, &inputs, &mut Scratch::new());
                now.state = written.state.unwrap_or(now.state);
                unsent += state::bytes(size).max(BATCH_BYTES / BATCH_STEPS);
                if unsent >= BATCH_BYTES {
                    unsent = 0;
                    self.finish(None)?;
                }
            }
            now.tick += 1;
            if now.tick == last || now.tick.is_multiple_of(TICKS_A_SECOND) {
                unsent = 0;
                self.finish(None)?;
                self.host.checkpoints.keep(now.clone());
            }
        }
        Ok(now.state)
    }

    fn upload(&mut self, picture: &Picture) -> Result<TextureView, Failure> {
        let size = picture.size;
        self.host.admit(size)?;
        let bytes = self.texture(size, TextureFormat::Rgba8Unorm);
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * size.width), rows_per_image: None };
        self.host.queue.write_texture(bytes.texture().as_image_copy(), &picture.rgba, layout, bytes.texture().size());
        let decode = &self.host.program(&CONVERT)?.passes[0];
        let written = self.dispatch(decode, Plano::of(size), &Inputs::of(bytes), &mut Scratch::new());
        Ok(written.output.expect("decoding writes its output"))
    }

    fn download(&mut self, light: TextureView, size: Size) -> Result<Picture, Failure> {
        let length = 4 * u64::from(size.width) * u64::from(size.height);
        let pixels = buffer(self.host, length, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let mut scratch = Scratch::from([(0, Resource::Buffer(pixels.clone()))]);
        self.dispatch(&self.host.program(&CONVERT)?.passes[1], Plano::of(size), &Inputs::of(light), &mut scratch);
        Ok(Picture { size, rgba: self.finish(Some(&pixels))? })
    }

    /// One invocation for each pixel of `plano.size`.
    fn dispatch(&mut self, entry: &Entry, plano: Plano, inputs: &Inputs, scratch: &mut Scratch) -> Written {
        let (mut written, mut groups) = (Written::default(), Vec::new());
        for bindings in entry.bindings.chunk_by(|(one, _), (next, _)| one.group == next.group) {
            let mut resource = |&(at, role): &(naga::ResourceBinding, Role)| {
                let mut make = || self.resource(role, plano, inputs, &mut written);
                let is_scratch = matches!(role, Role::ScratchTexture(_) | Role::ScratchBuffer { .. });
                (at.binding, if is_scratch { scratch.entry(at.binding).or_insert_with(make).clone() } else { make() })
            };
            let resources: Vec<(u32, Resource)> = bindings.iter().map(&mut resource).collect();
            let entries = resources.iter().map(|(binding, resource)| wgpu::BindGroupEntry {
                binding: *binding,
                resource: match resource {
                    Resource::Texture(view) => wgpu::BindingResource::TextureView(view),
                    Resource::Buffer(buffer) => buffer.as_entire_binding(),
                    Resource::Sampler => wgpu::BindingResource::Sampler(&self.host.sampler),
                },
            });
            let index = bindings[0].0.group;
            let (layout, entries) = (&entry.pipeline.get_bind_group_layout(index), &entries.collect::<Vec<_>>());
            groups.push((
                index,
                self.host.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }),
            ));
        }
        let mut pass = self.encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&entry.pipeline);
        groups.iter().for_each(|(index, group)| pass.set_bind_group(*index, group, &[]));
        let [across, down] = entry.workgroup;
        pass.dispatch_workgroups(plano.size.width.div_ceil(across), plano.size.height.div_ceil(down), 1);
        written
    }

    fn resource(&self, role: Role, plano: Plano, inputs: &Inputs, written: &mut Written) -> Resource {
        let fresh = || self.texture(plano.size, LIGHT);
        Resource::Texture(match role {
            Role::Input => inputs.input.clone(),
            Role::Original => inputs.original.clone(),
            Role::Picture(index) => inputs.pictures.get(index).unwrap_or(&inputs.original).clone(),
            Role::State => inputs.state.clone().unwrap_or_else(fresh),
            Role::Output => written.output.insert(fresh()).clone(),
            Role::NextState => written.state.insert(fresh()).clone(),
            Role::ScratchTexture(format) => self.texture(plano.size, format),
            Role::Sampler => return Resource::Sampler,
            Role::Alarm => return Resource::Buffer(self.alarm.clone()),
            Role::Plano => {
                let bytes = plano.bytes();
                let uniform = buffer(self.host, bytes.len() as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
                self.host.queue.write_buffer(&uniform, 0, &bytes);
                return Resource::Buffer(uniform);
            }
            Role::ScratchBuffer { bytes, bytes_a_pixel } => {
                let open = u64::from(bytes_a_pixel) * u64::from(plano.size.width) * u64::from(plano.size.height);
                let usage = BufferUsages::STORAGE | BufferUsages::UNIFORM;
                return Resource::Buffer(buffer(self.host, u64::from(bytes) + open, usage));
            }
        })
    }

    fn texture(&self, Size { width, height }: Size, format: TextureFormat) -> TextureView {
        let texture = self.host.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::STORAGE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    /// Runs all that has been recorded, and returns what `wanted` then holds.
    fn finish(&mut self, wanted: Option<&Buffer>) -> Result<Vec<u8>, Failure> {
        self.cancel.check()?;
        let (host, length) = (self.host, wanted.map_or(0, Buffer::size));
        let readable = buffer(host, length + 4, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        if let Some(wanted) = wanted {
            self.encoder.copy_buffer_to_buffer(wanted, 0, &readable, 0, length);
        }
        self.encoder.copy_buffer_to_buffer(&self.alarm, 0, &readable, length, 4);
        let encoder = std::mem::replace(&mut self.encoder, host.device.create_command_encoder(&Default::default()));
        // Work that was refused leaves zeros, which must not be kept as a state.
        let submission = host.catching(|| Ok(host.queue.submit([encoder.finish()])))?;
        self.map(&readable, submission.as_ref())?;
        let mapped = readable.get_mapped_range(..).map_err(|error| Failure::Lost(error.to_string()))?;
        let (contents, alarm) = mapped.split_at(length as usize);
        if alarm == [0; 4] { Ok(contents.to_vec()) } else { Err(Failure::Endless) }
    }

    fn map(&self, readable: &Buffer, submission: Option<&wgpu::SubmissionIndex>) -> Result<(), Failure> {
        let (sender, receiver) = mpsc::channel();
        readable.map_async(wgpu::MapMode::Read, .., move |mapped| drop(sender.send(mapped)));
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            let wait = wgpu::PollType::Wait { submission_index: submission.cloned(), timeout: Some(GLANCE) };
            // If the work is done, another thread's poll may be about to say so.
            let grace = if self.host.device.poll(wait).is_ok() { GLANCE } else { Duration::ZERO };
            if let Ok(mapped) = receiver.recv_timeout(grace) {
                return mapped.map_err(|error| Failure::Lost(error.to_string()));
            }
            self.host.is_sound()?;
            self.cancel.check()?;
        }
        Err(Failure::TooSlow)
    }
}

fn buffer(host: &Host, size: u64, usage: BufferUsages) -> Buffer {
    host.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

/// Stands for what the last of `links` is shown. Those before it make that depend on the moment.
fn fingerprint(picture: &Picture, links: &[Link], moment: Option<Moment>) -> u128 {
    let of_picture = |picture: &Picture| digest((picture.size, &picture.rgba));
    let of_link = |link: &Link| {
        let pictures: Vec<u128> = link.pictures.iter().map(|picture| of_picture(picture)).collect();
        (link.materia.digest, link.slots.map(f32::to_bits), moment.and(link.time).map(f64::to_bits), pictures)
    };
    let moment = moment.map(|Moment { time, frame, .. }| (time.to_bits(), frame));
    digest((of_picture(picture), links.iter().map(of_link).collect::<Vec<_>>(), moment))
}

impl Inputs {
    fn of(input: TextureView) -> Self {
        Self { original: input.clone(), input, pictures: Vec::new(), state: None }
    }
}

impl Plano {
    fn of(size: Size) -> Self {
        Self { size, moment: Moment::default(), paso: 0, slots: [0.0; SLOTS] }
    }

    fn bytes(&self) -> Vec<u8> {
        let Moment { time, frame, seed } = self.moment;
        let [width, height, time] = [self.size.width as f32, self.size.height as f32, time as f32].map(f32::to_bits);
        let words = [width, height, frame, time, seed, self.paso, 0, 0].into_iter().chain(self.slots.map(f32::to_bits));
        words.flat_map(u32::to_le_bytes).collect()
    }
}
