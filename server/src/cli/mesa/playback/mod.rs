//! `mesa suena` with no output: the soundtrack, aloud.

#[cfg(any(feature = "playback", target_os = "macos", windows))]
mod card;
#[cfg(any(feature = "playback", target_os = "macos", windows))]
mod player;

#[cfg(any(feature = "playback", target_os = "macos", windows))]
pub use self::player::run;

#[cfg(not(any(feature = "playback", target_os = "macos", windows)))]
pub fn run(_: &super::Pliego) -> Result<crate::cli::Exit, super::Stop> {
    Err(super::Stop::Failed(crate::cli::Failure(super::wording::say!(
        "este retablo se compiló sin reproducción de sonido\n  ayuda: óyelo con `retablo preview`, o escríbelo con `-o SALIDA.wav`. Para que suene aquí, instala ALSA (`apt install libasound2-dev pkg-config`) y compila con `--features playback`",
        "this retablo was built without sound playback\n  help: hear it with `retablo preview`, or write it with `-o OUT.wav`. To play it here, install ALSA (`apt install libasound2-dev pkg-config`) and build with `--features playback`",
    ))))
}
