//! The zstd format, through its C library.

use std::io::{self, Read};

pub use zstd::bulk::{compress, decompress_to_buffer};
use zstd::zstd_safe;

/// The widest window that zstd can write, as a power of two. By default it reads only up to 27.
const WIDEST_WINDOW: u32 = if usize::BITS < 64 { 30 } else { 31 };

pub fn decompress(packed: &[u8]) -> io::Result<Vec<u8>> {
    zstd::decode_all(packed)
}

/// The plain bytes, made as they are read.
pub fn reader(packed: &[u8]) -> io::Result<impl Read> {
    let mut decoder = zstd::Decoder::with_buffer(packed)?;
    decoder.window_log_max(WIDEST_WINDOW)?;
    Ok(decoder)
}

/// The length of the first frame, if it is whole.
pub fn frame_length(packed: &[u8]) -> Option<usize> {
    zstd_safe::find_frame_compressed_size(packed).ok()
}

/// The length of a frame's plain bytes, if it states that.
pub fn plain_length(frame: &[u8]) -> Option<u64> {
    zstd_safe::get_frame_content_size(frame).ok()?
}
