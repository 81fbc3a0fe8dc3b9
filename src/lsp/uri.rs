//! Between an editor's URIs and paths.

use crate::load::normalized;
use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::path::{Path, PathBuf};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

/// A document that is no file, such as one never saved, gets its whole URI as a path.
pub fn path_of(uri: &Uri) -> PathBuf {
    let Some(rest) = uri.0.strip_prefix("file://") else { return uri.0.as_str().into() };
    let rest = percent_decode_str(rest).decode_utf8_lossy();
    let path = match rest.strip_prefix('/') {
        Some(from_the_drive) if cfg!(windows) => from_the_drive.to_owned(),
        Some(_) => rest.into_owned(),
        None => format!("//{rest}"),
    };
    normalized(Path::new(&path))
}

pub fn uri_of(path: &Path) -> Uri {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let start = match path.bytes().take(2).take_while(|&byte| byte == b'/').count() {
        0 => "file:///",
        1 => "file://",
        _ => "file:",
    };
    Uri(format!("{start}{}", utf8_percent_encode(&path, ESCAPED)))
}
