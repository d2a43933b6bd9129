//! The laws that the fuzz targets hold any bytes to. Each `check` panics when one is broken.

pub mod iprop;
pub mod ips;
pub mod mesa;
pub mod motion;
mod text;

/// What a target does when it is built without libFuzzer: it checks each file that its command line names.
pub fn replay(check: fn(&[u8])) -> std::io::Result<()> {
    std::env::args_os().skip(1).try_for_each(|path| std::fs::read(path).map(|bytes| check(&bytes)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_laws_hold_for_sound_files_and_their_first_halves() {
        let hold = |check: fn(&[u8]), bytes: &[u8]| [bytes, &bytes[..bytes.len() / 2]].map(check);
        hold(crate::iprop::check, include_bytes!("../../server/tests/product/stored/debug.iprop"));
        hold(crate::ips::check, include_bytes!("../../core/ips/tests/ips/sample.ips"));
        hold(crate::mesa::check, include_bytes!("../../core/mesa/tests/text/film.mesa"));
        hold(crate::motion::check, include_bytes!("../../core/motion/tests/text/solo.motion"));
    }
}
