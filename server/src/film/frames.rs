//! Numbered PNG frames in a folder.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use retablo_base::Picture;

use super::{Error, Reel, Watch};
use crate::disk;

const LONGEST_SIDE: u32 = 8192;
const MOST_FRAMES: usize = 100_000;
const LEAST_DIGITS: usize = 4;
/// A text chunk by which a frame is known from a user's own picture, which is never replaced or removed.
const MARK: (&str, &str) = ("Software", "retablo frames");

/// The name of one of `count` frames. `index` counts from 0, and names from 1.
pub fn name(stem: &str, index: usize, count: usize) -> String {
    format!("{stem}-{:0digits$}.png", index + 1, digits = count.to_string().len().max(LEAST_DIGITS))
}

/// Replaces the frames that an earlier export left under `stem`, however many they were. The folder
/// changes only once all are drawn, and is made if need be.
pub fn write(reel: &Reel<'_>, folder: &Path, stem: &str, watch: Watch<'_>) -> Result<(), Error> {
    reel.check("numbered frames", LONGEST_SIDE, MOST_FRAMES)?;
    if folder.components().as_path().is_file() {
        return Err(Error::Failed("it is a file, not a folder".to_owned()));
    }
    let missing: Vec<&Path> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    let written =
        crate::disk::create_folder(folder).map_err(Error::from).and_then(|()| fill(reel, folder, stem, watch));
    if written.is_err() {
        missing.into_iter().for_each(|made| drop(fs::remove_dir(made)));
    }
    written
}

fn fill(reel: &Reel<'_>, folder: &Path, stem: &str, watch: Watch<'_>) -> Result<(), Error> {
    let count = reel.frames();
    let names = || (0..count).map(|index| name(stem, index, count));
    if let Some(taken) = names().find(|name| folder.join(name).exists() && !is_marked(&folder.join(name))) {
        return Err(Error::Failed(format!("{taken} is there already, and is not a frame that retablo wrote")));
    }
    let drafts = tempfile::Builder::new().prefix(disk::DRAFT_PREFIX).tempdir_in(folder)?;
    reel.play(
        watch,
        |picture| encode(&picture),
        |index, png| Ok(fs::write(drafts.path().join(name(stem, index, count)), png?)?),
    )?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(|name| is_numbered(name, stem)) && is_marked(&entry.path()) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(names().try_for_each(|name| fs::rename(drafts.path().join(&name), folder.join(&name)))?)
}

fn encode(picture: &Picture) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.size.width, picture.size.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk(MARK.0.to_owned(), MARK.1.to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.rgba)?;
    writer.finish()?;
    Ok(bytes)
}

fn is_numbered(name: &str, stem: &str) -> bool {
    let number = name.strip_prefix(stem).and_then(|rest| rest.strip_prefix('-')?.strip_suffix(".png"));
    number.is_some_and(|number| number.len() >= LEAST_DIGITS && number.bytes().all(|byte| byte.is_ascii_digit()))
}

fn is_marked(path: &Path) -> bool {
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    let png = file.and_then(|file| png::Decoder::new(BufReader::new(file)).read_info().ok());
    png.is_some_and(|png| png.info().uncompressed_latin1_text.iter().any(|text| (&*text.keyword, &*text.text) == MARK))
}
