//! Gets Scryfall's bulk file of Oracle cards, as <https://scryfall.com/docs/api/bulk-data> asks.

use std::fmt::Display;
use std::io::{Read, Write};
use std::path::Path;

use std::time::Duration;

use cardwright_files::{WriteError, plain_cause};
use serde::Deserialize;

use ureq::{Agent, Body};

use crate::{Error, Progress};

/// The address of Scryfall's API.
pub const API: &str = "https://api.scryfall.com";

/// Scryfall asks that this name the application, and not its HTTP library.
const USER_AGENT: &str = concat!("Cardwright/", env!("CARGO_PKG_VERSION"));
const ACCEPT: &str = "application/json;q=0.9,*/*;q=0.8";
const ANSWER_TIME: Duration = Duration::from_secs(30);
const DOWNLOAD_TIME: Duration = Duration::from_secs(30 * 60);
/// The file has about 25 MB.
const MAX_BYTES: u64 = 1 << 30;

/// The file's address changes every day, so it is asked for each time.
#[derive(Deserialize)]
struct BulkData {
    /// Of gzipped JSON Lines.
    jsonl_download_uri: String,
    compressed_size: Option<u64>,
    updated_at: String,
}

/// Writes the file to `path`, and returns the day on which Scryfall made it.
pub(crate) fn download(api: &str, path: &Path, progress: &dyn Fn(Progress)) -> Result<String, Error> {
    let settings = Agent::config_builder()
        .https_only(api.starts_with("https:"))
        .user_agent(USER_AGENT)
        .accept(ACCEPT)
        .timeout_connect(Some(ANSWER_TIME))
        .timeout_recv_response(Some(ANSWER_TIME))
        .timeout_recv_body(Some(DOWNLOAD_TIME));
    let agent = Agent::from(settings.build());

    let url = format!("{}/bulk-data/oracle_cards", api.trim_end_matches('/'));
    let listing = get(&agent, &url)?.read_to_vec().map_err(|cause| failure(&url, cause))?;
    let bulk: BulkData = serde_json::from_slice(&listing)
        .map_err(|cause| failure(&url, format!("the answer does not describe a bulk file ({cause})")))?;

    let url = bulk.jsonl_download_uri;
    let body = get(&agent, &url)?;
    let total = body.content_length().or(bulk.compressed_size);
    let mut reader = body.into_with_config().limit(MAX_BYTES).reader();
    let unwritable = |cause| WriteError::new(path, cause);
    let mut file = std::fs::File::create(path).map_err(unwritable)?;
    let (mut done, mut buffer) = (0, vec![0; 1 << 16]);
    loop {
        let cut_off = |cause| failure(&url, format!("it was cut off after {done} bytes ({})", plain_cause(&cause)));
        match reader.read(&mut buffer).map_err(cut_off)? {
            0 if total.is_some_and(|total| done < total) => {
                return Err(cut_off(std::io::ErrorKind::UnexpectedEof.into()));
            }
            0 => return Ok(bulk.updated_at.chars().take_while(|&it| it != 'T').collect()),
            length => {
                file.write_all(&buffer[..length]).map_err(unwritable)?;
                done += length as u64;
                progress(Progress::Downloaded { done, total });
            }
        }
    }
}

fn get(agent: &Agent, url: &str) -> Result<Body, Error> {
    agent.get(url).call().map(|response| response.into_body()).map_err(|cause| match cause {
        ureq::Error::StatusCode(429) => failure(url, "Scryfall has had too many requests; try again in a minute"),
        ureq::Error::StatusCode(status) => failure(url, format!("the server answered with status {status}")),
        ureq::Error::Io(cause) => failure(url, plain_cause(&cause)),
        other => failure(url, other),
    })
}

fn failure(url: &str, cause: impl Display) -> Error {
    Error::Download { url: url.into(), cause: cause.to_string() }
}
