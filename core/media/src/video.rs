//! The frames of a clip. One ffmpeg plays it in order, for all the threads that draw.

use std::io::Read;
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use retablo_base::{Cancel, Cancelled, Picture, Size};

use crate::{Cache, Footage, Version, ffmpeg};

/// Every clip is taken to this rate, counted from the start of its file.
pub const FPS: u64 = 24;

/// A decoder starts this many frames early, for threads that ask a little out of order.
const LEAD: u64 = 6;
/// Up to this many frames ahead, reading on is quicker than seeking.
const REACH: u64 = 2 * FPS;
const MOST_DECODERS: usize = 8;
const MOST_FOR_ONE_FILE: usize = 3;
const FRAME_BYTES: usize = 160 << 20;
const IDLE: Duration = Duration::from_secs(8);
/// After this long without a frame, ffmpeg is taken to be stuck.
const PATIENCE: Duration = Duration::from_secs(300);
const POLL: Duration = Duration::from_millis(15);

/// `None` where ffmpeg gave nothing.
type Frame = Option<Arc<Picture>>;

static FRAMES: LazyLock<Cache<(Reel, u64), Frame>> = LazyLock::new(|| {
    Cache::new(FRAME_BYTES, |frame| frame.as_ref().map_or(0, |frame| frame.rgba.len()).max(FRAME_BYTES / 1024))
});
static DECODERS: Mutex<Vec<Arc<Decoder>>> = Mutex::new(Vec::new());

/// A clip at one size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reel {
    pub file: Version,
    pub footage: Footage,
    pub size: Size,
}

impl Reel {
    /// The same bytes however it is reached. The last frame is held. `None` if ffmpeg gives nothing.
    pub fn frame(&self, number: u64, cancel: &Cancel) -> Result<Option<Arc<Picture>>, Cancelled> {
        let count = self.footage.duration.map(|duration| (duration.as_secs_f64() * FPS as f64).ceil() as u64);
        let key = (self.clone(), number.min(count.map_or(u64::MAX, |count| count.saturating_sub(1))));
        loop {
            if let Some(frame) = FRAMES.peek(&key) {
                return Ok(frame);
            }
            cancel.check()?;
            let Some(decoder) = self.decoder(key.1) else { return Ok(None) };
            if let Some(frame) = decoder.advance(key.1) {
                return Ok(frame);
            }
        }
    }

    /// One that will soon come to that frame.
    fn decoder(&self, number: u64) -> Option<Arc<Decoder>> {
        let mut decoders = DECODERS.lock();
        let is_near = |next: u64| (next..=next.saturating_add(REACH)).contains(&number);
        let near = decoders.iter().filter(|decoder| decoder.reel == *self && is_near(decoder.next()));
        let near = near.max_by_key(|decoder| decoder.next()).cloned();
        let decoder = match near {
            Some(near) => near,
            // It has just gone by, and is filed.
            None if let Some(ahead) =
                decoders.iter().find(|decoder| decoder.reel == *self && decoder.next() > number)
                && FRAMES.peek(&(self.clone(), number)).is_some() =>
            {
                ahead.clone()
            }
            None => Decoder::start(self, number.saturating_sub(LEAD))?,
        };
        *decoder.used.lock() = Instant::now();
        decoders.retain(|other| !Arc::ptr_eq(other, &decoder));
        decoders.insert(0, decoder.clone());
        let (mut all, mut of_this_file) = (0, 0);
        decoders.retain(|other| {
            let is_same_file = other.reel.file.path == self.file.path;
            (all, of_this_file) = (all + 1, of_this_file + usize::from(is_same_file));
            let is_spare = all > MOST_DECODERS || (is_same_file && of_this_file > MOST_FOR_ONE_FILE);
            // A thread that waits for a frame must get it, or threads could take turns to restart for ever.
            !is_spare || other.used.lock().elapsed() < POLL * 20
        });
        Some(decoder)
    }
}

/// How many decoders of a file are running.
pub fn decoders(file: &Version) -> usize {
    DECODERS.lock().iter().filter(|decoder| decoder.reel.file == *file).count()
}

struct Decoder {
    reel: Reel,
    child: Mutex<Child>,
    /// With the time of the last that came.
    frames: Mutex<(Receiver<Vec<u8>>, Instant)>,
    /// The number of the frame that comes next.
    next: AtomicU64,
    used: Mutex<Instant>,
}

impl Decoder {
    fn start(reel: &Reel, first: u64) -> Option<Arc<Self>> {
        let Size { width, height } = reel.size;
        let mut command = ffmpeg::ffmpeg();
        // The file's own times are kept, so which picture is a frame does not depend on where reading began.
        command.args(["-copyts", "-start_at_zero"]);
        let seek = (first as f64 / FPS as f64 - 0.25).max(0.0);
        if reel.footage.is_indexed && seek > 0.0 {
            command.args(["-noaccurate_seek", "-ss", &format!("{seek:.3}")]);
        }
        let grid = (first / FPS).saturating_sub(60);
        let matrix = if reel.footage.is_untagged_hd { "bt709" } else { "auto" };
        let filters = format!(
            "settb=AVTB,fps={FPS}:start_time={grid},tpad=stop=-1:stop_mode=clone,trim=start_pts={first},\
             setpts=PTS-STARTPTS,scale={width}:{height}:flags=bilinear:in_color_matrix={matrix}"
        );
        command.args(reel.footage.decoder.iter().flat_map(|decoder| ["-c:v", decoder]));
        command.args(ffmpeg::input(&reel.file.path)).args(["-map", &format!("0:{}", reel.footage.stream)]);
        command.args(["-vf", &filters, "-r", &FPS.to_string(), "-pix_fmt", "rgba", "-f", "rawvideo", "pipe:1"]);
        if reel.footage.is_broadcast {
            command.args(ffmpeg::KEEP_IN_STEP);
        }
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
        let (mut output, (send, frames)) = (child.stdout.take().expect("it is piped"), mpsc::sync_channel(1));
        thread::spawn(move || {
            loop {
                let mut rgba = vec![0; width as usize * height as usize * 4];
                if output.read_exact(&mut rgba).is_err() || send.send(rgba).is_err() {
                    return;
                }
            }
        });
        let decoder = Arc::new(Self {
            reel: reel.clone(),
            child: child.into(),
            frames: (frames, Instant::now()).into(),
            next: first.into(),
            used: Instant::now().into(),
        });
        let watched = Arc::downgrade(&decoder);
        thread::spawn(move || {
            while watched.upgrade().is_some_and(|decoder| decoder.used.lock().elapsed() < IDLE) {
                thread::sleep(IDLE / 8);
            }
            DECODERS.lock().retain(|decoder| Arc::as_ptr(decoder) != watched.as_ptr());
        });
        Some(decoder)
    }

    fn next(&self) -> u64 {
        self.next.load(Ordering::SeqCst)
    }

    /// Waits briefly for one more frame and files it. Gives it if it is the one `wanted`, or if none will come.
    fn advance(&self, wanted: u64) -> Option<Frame> {
        let (frames, last) = &mut *self.frames.try_lock_for(POLL)?;
        let number = self.next();
        if number > wanted {
            return None;
        }
        let file = |number, frame| FRAMES.get(&(self.reel.clone(), number), || frame);
        match frames.recv_timeout(POLL) {
            Ok(rgba) => {
                let frame = file(number, Some(Arc::new(Picture { size: self.reel.size, rgba })));
                *last = Instant::now();
                self.next.store(number + 1, Ordering::SeqCst);
                (number == wanted).then_some(frame)
            }
            Err(RecvTimeoutError::Timeout) if last.elapsed() < PATIENCE => None,
            Err(_) => Some(file(wanted, None)),
        }
    }
}

impl Drop for Decoder {
    fn drop(&mut self) {
        let child = self.child.get_mut();
        let _ = child.kill();
        let _ = child.wait();
    }
}
