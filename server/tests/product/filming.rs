//! Moves and films as GIF, MP4, frames, contact sheets and BVH, and the lab's links.

use std::fs;
use std::io::{self, Write};
use std::process::Command;

use crate::support::samples::{FILM, MOVE, PROP};
use crate::support::{Folder, Picture, Ran};

const SCENE: &str = "cast:\n  ana = rose at -1 0\n  rex = dog at 1 0\nana: says \"Hi!\"\nrex: sit\n";

fn project() -> Folder {
    let folder = Folder::new();
    for sample in [PROP, MOVE, FILM] {
        folder.write(sample.name, sample.clean);
    }
    folder.write("walk.motion", "walk\n");
    folder.write("arms.motion", "raise both arms up over 1 s\n");
    folder.write("scene.motion", SCENE);
    folder
}

fn run_with(folder: &Folder, (variable, value): (&str, &str), line: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_retablo"));
    command.args(line.split(' ')).current_dir(&folder.root).env_remove("RETABLO_FFMPEG").env(variable, value);
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn names(folder: &Folder, inside: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.root.join(inside)).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Each frame as a viewer shows it, and its delay.
fn gif_frames(folder: &Folder, name: &str) -> Vec<(Vec<u8>, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(io::Cursor::new(folder.bytes(name))).unwrap();
    let width = usize::from(decoder.width());
    let (mut screen, mut frames) = (vec![[0; 4]; width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, pixel) in frame.buffer.as_chunks().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            screen[(top + index / across) * width + left + index % across] = *pixel;
        }
        frames.push((screen.concat(), frame.delay));
        if frame.dispose == gif::DisposalMethod::Background {
            screen.fill([0; 4]);
        }
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    frames
}

fn still(folder: &Folder, arguments: &str) -> Picture {
    folder.run_line(&format!("render {arguments} -o still.png")).assert(0, "");
    folder.picture("still.png")
}

fn mean_difference(one: &[u8], other: &[u8]) -> f64 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(one, other)| f64::from(one.abs_diff(*other))).sum::<f64>() / one.len() as f64
}

pub fn has_ffmpeg() -> bool {
    let is_there = ["ffmpeg", "ffprobe"].iter().all(|tool| Command::new(tool).arg("-version").output().is_ok());
    assert!(is_there || std::env::var_os("REQUIRE_FFMPEG").is_none(), "ffmpeg is required, and missing");
    if !is_there {
        // The harness would hide what `eprintln!` says of a test that passes.
        io::stderr().write_all(b"SKIPPED: a test of MP4 export, since ffmpeg is not on PATH\n").unwrap();
    }
    is_there
}

#[test]
fn a_gif_shows_the_frames_at_their_true_times() {
    let folder = project();
    for name in ["a.gif", "b.GIF"] {
        folder.run_line(&format!("render arms.motion -o {name} --size 160x120 --fps 12")).assert(0, "Wrote 1.00 s");
    }
    assert!(folder.bytes("a.gif") == folder.bytes("b.GIF"));
    let frames = gif_frames(&folder, "a.gif");
    let delays: Vec<u16> = frames.iter().map(|(_, delay)| *delay).collect();
    assert_eq!(delays, [8, 9, 8, 8, 9, 8, 8, 9, 8, 8, 9, 8]);
    for (frame, at) in [(0, "0"), (6, "0.5"), (9, "0.75")] {
        let drawn = still(&folder, &format!("arms.motion --size 160x120 --at {at}"));
        assert!(mean_difference(&frames[frame].0, &drawn.rgba) < 1.5, "at {at}");
    }
    assert!(frames.iter().all(|(rgba, _)| rgba[..160 * 4] == frames[0].0[..160 * 4]), "the sky flickers");
}

#[test]
fn a_gif_of_an_endless_move_loops_with_no_seam_unless_that_would_drop_a_line() {
    let folder = project();
    folder.run_line("render walk.motion -o a.gif --size 90x120 --fps 10 --transparent").assert(0, "Wrote 1.00 s");
    let frames = gif_frames(&folder, "a.gif");
    let steps: Vec<f64> = frames.windows(2).map(|pair| mean_difference(&pair[0].0, &pair[1].0)).collect();
    assert!(steps.iter().all(|step| *step > 1.0), "it is under way throughout: {steps:?}");
    let seam = mean_difference(&frames[frames.len() - 1].0, &frames[0].0);
    assert!(steps.iter().any(|step| seam < 1.1 * step), "{seam} against {steps:?}");

    for text in ["yes\nwalk\n", "forever:\n  wait 8\n  yes\n"] {
        folder.write("long.motion", text);
        folder.run_line("render long.motion -o a.gif --size 30x40 --fps 5").assert(0, "its first 20 s");
    }
}

#[test]
fn a_gif_holds_a_still_frame_and_leaves_no_trail_when_transparent() {
    let folder = project();
    folder
        .run_line("render arms.motion -o a.gif --size 90x120 --fps 4 --duration 700 --transparent")
        .assert(0, "is held");
    let frames = gif_frames(&folder, "a.gif");
    assert_eq!(frames.iter().map(|(_, delay)| u32::from(*delay)).sum::<u32>(), 70_000);
    assert!(frames.len() <= 6);
    let outline = |rgba: &[u8]| rgba.chunks(4).map(|pixel| pixel[3] >= 128).collect::<Vec<_>>();
    assert!(
        outline(&frames[3].0) == outline(&still(&folder, "arms.motion --size 90x120 --at 0.75 --transparent").rgba)
    );
}

#[test]
fn an_mp4_has_the_right_frames_and_colours_under_any_name() {
    if !has_ffmpeg() {
        return;
    }
    let folder = project();
    for name in ["-http:a%03d.mp4", "b.mp4"] {
        folder.run_line(&format!("render arms.motion --output={name} --size 159x119 --fps 10")).assert(0, "160x120");
    }
    assert!(folder.bytes("-http:a%03d.mp4") == folder.bytes("b.mp4"));
    let ask = |tool: &str, line: &str| {
        Command::new(tool).args(line.split(' ')).current_dir(&folder.root).output().unwrap().stdout
    };
    let facts = String::from_utf8(ask("ffprobe", "-show_streams b.mp4")).unwrap();
    for fact in ["codec_name=h264", "pix_fmt=yuv420p", "color_space=bt709", "nb_frames=10", "duration=1.000000"] {
        assert!(facts.lines().any(|line| line == fact), "no {fact} in {facts}");
    }
    let decoded = ask("ffmpeg", "-i b.mp4 -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -");
    let drawn = still(&folder, "arms.motion --size 160x120 --at 0.5");
    assert!(mean_difference(decoded.chunks(160 * 120 * 4).nth(5).unwrap(), &drawn.rgba) < 2.5);
    folder.run_line("render faro.mesa -o film.mp4 --size 64x36 --fps 2").assert(0, "film.mp4");
}

#[test]
fn a_missing_ffmpeg_is_told_with_how_to_get_it() {
    let folder = project();
    let ran = run_with(&folder, ("PATH", "nowhere"), "render arms.motion -o a.mp4");
    ran.assert(2, "needs ffmpeg, and there is none on PATH");
    ran.assert(2, "install it");
    run_with(&folder, ("RETABLO_FFMPEG", "./nothing"), "render arms.motion -o a.mp4").assert(2, "names `./nothing`");
}

#[cfg(unix)]
#[test]
fn a_failing_ffmpeg_is_quoted_and_costs_no_file() {
    let folder = project();
    let script =
        "#!/bin/sh\ncase \"$*\" in *-encoders*) echo ' V libx264 '; exit;; esac\necho 'No space left' >&2\nexit 1\n";
    folder.write("script", script);
    // A program that this process had open for writing could be found busy.
    assert!(Command::new("install").args(["script", "full"]).current_dir(&folder.root).status().unwrap().success());
    folder.write("a.mp4", "the last export");
    let before = names(&folder, "");
    run_with(&folder, ("RETABLO_FFMPEG", "./full"), "render arms.motion -o a.mp4").assert(2, "No space left");
    assert_eq!((names(&folder, ""), &*folder.read("a.mp4")), (before, "the last export"));
}

#[cfg(unix)]
#[test]
fn an_interrupted_export_leaves_nothing() {
    use crate::support::{Process, eventually};

    let folder = project();
    let before = names(&folder, "");
    for (output, signal) in [("a.gif", "INT"), ("new/frames/", "TERM"), ("a.gif", "HUP"), ("a.mp4", "INT")] {
        if output == "a.mp4" && !has_ffmpeg() {
            continue;
        }
        let arguments = ["render", "arms.motion", "-o", output, "--duration", "590"];
        let mut export = Process(folder.spawn(&arguments, std::process::Stdio::null()));
        eventually(|| names(&folder, "") != before);
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", export.0.id())]).status().unwrap();
        assert_eq!(export.0.wait().unwrap().code(), Some(130), "{output}");
        assert_eq!(names(&folder, ""), before, "{output}");
    }
}

#[cfg(unix)]
#[test]
fn an_export_under_nohup_outlives_its_terminal() {
    use crate::support::{Process, eventually};

    let folder = project();
    let before = names(&folder, "");
    let mut nohup = Command::new("nohup");
    nohup.args([env!("CARGO_BIN_EXE_retablo"), "render", "arms.motion", "-o", "a.gif", "--duration", "2"]);
    nohup.current_dir(&folder.root).stdout(std::process::Stdio::null()).stderr(std::process::Stdio::null());
    let mut export = Process(nohup.spawn().unwrap());
    eventually(|| names(&folder, "") != before);
    Command::new("sh").args(["-c", &format!("kill -HUP {}", export.0.id())]).status().unwrap();
    assert!(export.0.wait().unwrap().success() && folder.bytes("a.gif").starts_with(b"GIF"));
}

#[test]
fn frames_replace_those_of_the_last_export_and_nothing_else() {
    let folder = project();
    folder.run_line("render walk.motion -o out/ --size 64x48 --fps 4 --duration 1.5").assert(0, "6 frames");
    let own = still(&folder, "walk.motion --size 64x48 --at 0.25 --transparent");
    folder.write("out/walk-2024.png", folder.bytes("still.png"));
    folder.write("out/walk-fast-0005.png", folder.bytes("out/walk-0005.png"));
    folder
        .run_line("render walk.motion -o out --size 64x48 --fps 4 --duration 0.5 --transparent")
        .assert(0, "2 frames");
    assert_eq!(names(&folder, "out"), ["walk-0001.png", "walk-0002.png", "walk-2024.png", "walk-fast-0005.png"]);
    let frame = folder.picture("out/walk-0002.png");
    assert!(frame == own && frame.rgba[3] == 0 && frame.rgba.chunks(4).any(|pixel| pixel[3] == 255));

    folder.write("out/walk-0002.png", folder.bytes("still.png"));
    folder.run_line("render walk.motion -o out/ --duration 1").assert(2, "walk-0002.png is there already");
    assert!(folder.picture("out/walk-0002.png") == own);
}

#[test]
fn a_film_is_exported_frame_for_frame() {
    let folder = project();
    let ran = folder.run_line("render faro.mesa -o out/ --size 96x54 --fps 2 --seed 3 --json");
    assert_eq!(names(&folder, "out").len() as f64, (2.0 * ran.json()["duration"].as_f64().unwrap()).ceil());
    assert!(folder.picture("out/faro-0004.png") == still(&folder, "faro.mesa --size 96x54 --at 1.5 --seed 3"));
    folder.run_line("render faro.mesa -o a.gif --size 96x54 --fps 2").assert(0, "a.gif");
    folder
        .run_line("render faro.mesa -o a.png --size 96x54 --contact-sheet 3 --columns 1 --seed 3")
        .assert(0, "3 moments");
}

#[test]
fn a_contact_sheet_runs_from_the_first_pose_to_the_last() {
    let folder = project();
    folder
        .run_line("render arms.motion -o a.png --contact-sheet 5 --columns 3 --size 100x80 --view side")
        .assert(0, "");
    let sheet = folder.picture("a.png");
    assert_eq!(sheet.size, (3 * 108 + 8, 2 * 106 + 8));
    let area = |left: usize, top: usize, height: usize| -> Vec<u8> {
        let rows = sheet.rgba.chunks(4 * sheet.size.0 as usize).skip(top).take(height);
        rows.flat_map(|row| &row[4 * left..][..400]).copied().collect()
    };
    for (left, top, at) in [(8, 8, "0"), (224, 8, "0.5"), (116, 114, "1")] {
        assert!(
            area(left, top, 80) == still(&folder, &format!("arms.motion --size 100x80 --view side --at {at}")).rgba
        );
        assert!(area(left, top + 80, 18).iter().any(|&level| level < 128), "no caption at {at}");
    }
    folder
        .run_line("render walk.motion -o a.png --size 50x50 --contact-sheet")
        .assert(0, "never ends, so this is its first 2 s");
}

#[test]
fn each_flag_of_the_stage_changes_the_picture() {
    let folder = project();
    folder.write("nod.motion", "define reach(high = 20):\n  nod head down high\nwalk\n");
    let flags = [
        "",
        " --view side",
        " --view -45,30",
        " --view -45,30 --zoom 2",
        " --onion-skin",
        " --balance",
        " --transparent",
        " --body dog",
        " --function reach",
        " --function reach --input high=45",
    ];
    let pictures = flags.map(|flags| still(&folder, &format!("nod.motion --size 160x120 --at 0.8{flags}")));
    for (index, picture) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(picture), "{}", flags[index]);
    }
}

#[test]
fn a_scene_has_a_bvh_for_each_character() {
    let folder = project();
    folder.run_line("render scene.motion -o take.1.bvh").assert(0, "take.1-ana.bvh, take.1-rex.bvh");
    assert!(folder.read("take.1-ana.bvh").contains("LeftForeArm") && folder.read("take.1-rex.bvh").contains("Tail1"));
    folder.run_line("render walk.motion -o walk.bvh --duration 30 --fps 2").assert(0, "walk.bvh");
    let ahead: Vec<f64> = folder
        .read("walk.bvh")
        .lines()
        .rev()
        .take(2)
        .map(|line| line.split(' ').nth(2).unwrap().parse().unwrap())
        .collect();
    assert!(ahead[0] > ahead[1] + 0.3, "it has stopped walking");
    assert!(folder.read("walk.bvh").contains("\nFrames: 61\nFrame Time: 0.5000"));
}

#[test]
fn what_does_not_apply_or_passes_a_limit_is_refused() {
    let folder = project();
    let before = names(&folder, "");
    for (line, reason) in [
        ("pea.ips -o a.gif", "does not move"),
        ("pea.ips -o a.png --contact-sheet", "does not move"),
        ("pea.ips -o a.png --view side", "--view is for .motion"),
        ("pea.ips -o a.iprop --fps 3", "--fps is for"),
        ("pea.ips -o a.png --seed 1 --columns 2", "--seeds"),
        ("faro.mesa -o a.gif --transparent", "--transparent is for .motion"),
        ("faro.mesa -o a.bvh", "a .bvh is for .motion"),
        ("walk.motion -o a.gif --at 1", "--at picks"),
        ("walk.motion -o a.gif --seeds 0..2", "sprite sheet"),
        ("walk.motion -o a.gif --contact-sheet", "makes a .png"),
        ("walk.motion -o a.png --duration 2", "--duration is for"),
        ("walk.motion -o a.png --contact-sheet --fps 2", "--fps is for"),
        ("walk.motion -o a.mp4 --transparent", "no transparency"),
        ("walk.motion -o a.bvh --view side", "only the skeleton"),
        ("walk.motion -o a.gif --view under", "front, side"),
        ("walk.motion -o a.gif --fps 0", "from 1 to 240"),
        ("walk.motion -o a.gif --duration NaN", "in seconds"),
        ("walk.motion -o a.gif --function nothing", "nothing"),
        ("walk.motion -o a.gif --duration 601", "600 s at most"),
        ("arms.motion -o a.gif --fps 60", "at most 50"),
        ("arms.motion -o a.gif --size 5000x100", "4096 pixels"),
        ("arms.motion -o a.gif --duration 14000", "limit of 15000"),
        ("arms.motion -o a/ --duration 14000", "limit of 100000"),
        ("arms.motion -o a.bvh --duration 14000", "limit of 250000"),
        ("arms.motion -o a.png --contact-sheet 1000 --size 900x900", "100 megapixels"),
        ("arms.motion -o nowhere/a.gif", "folder does not exist"),
        ("arms.motion -o walk.motion/", "not a folder"),
        ("arms.motion -o frames", "with a / at its end"),
    ] {
        let ran = folder.run_line(&format!("render {line}"));
        assert!(ran.status == 2 && ran.stderr.contains(reason), "{line}: exit {}, {}", ran.status, ran.stderr);
    }
    assert_eq!(names(&folder, ""), before);
}

#[test]
fn a_file_goes_to_the_lab_and_comes_back() {
    let folder = project();
    folder.write("dog.motion", "\u{feff}on a dog\r\nwag 3\r\n");
    let link = folder.run_line("motion to-link dog.motion").stdout;
    assert_eq!(link, "https://jabbertoon.com/motion/?on=dog#program=wag%203%0A\n");
    assert_eq!(folder.run(&["motion", "from-link", &link]).stdout, "on a dog\nwag 3\n");

    let link = folder.run_line("motion to-link scene.motion").stdout;
    let save = |flags: &[&str]| folder.run_with_input(&[&["motion", "from-link", "-", "-o"], flags].concat(), &link);
    save(&["copy.motion"]).assert(0, "Wrote copy.motion");
    assert_eq!(folder.read("copy.motion"), SCENE);
    save(&["walk.motion"]).assert(2, "--force");
    assert_eq!(folder.read("walk.motion"), "walk\n");
    save(&["walk.motion", "--force"]).assert(0, "");
    assert_eq!(folder.read("walk.motion"), SCENE);

    folder.run_line("motion from-link jabbertoon.com/motion/?load=bow").assert(2, "connects to nothing");
    folder.run_line("motion to-link pea.ips").assert(2, ".motion file");
    folder.write("slip.motion", MOVE.with(MOVE.typo));
    folder.run_line("motion to-link slip.motion").assert(1, "#program=");
}
