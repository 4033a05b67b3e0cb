//! `PUT /class/words`: receives a class's list, has it read, and saves it.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::body::{Body, HttpBody};
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio::time::timeout;
use tracing::{info, warn};

use super::class_files::{is_json, is_on};
use super::client::Client;
use super::failure::{Failure, JSON};
use super::teacher::Teacher;
use crate::server::shared::Shared;
use crate::server::uploads::{Choices, MAX_FILE_BYTES, MAX_LIST_BYTES, Reading, UploadError, max_bytes_of};

/// How long a file may take to arrive.
const BODY_DEADLINE: Duration = Duration::from_secs(20);

/// A refused file is read this far and thrown away. A browser that cannot finish sending reports a
/// network error, and never shows the refusal.
const MAX_DISCARDED_BYTES: usize = 32 << 20;

pub async fn put_words(
    State(shared): State<Arc<Shared>>,
    Extension(client): Extension<Client>,
    Query(query): Query<HashMap<String, String>>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Failure> {
    let teacher = Teacher::authorise(&shared, &client, &headers).await?;
    // A file that does not state its size is taken to be as large as any file may be.
    let size = body.size_hint().exact().unwrap_or(MAX_FILE_BYTES as u64);
    if size > MAX_LIST_BYTES as u64 {
        discard(body).await;
        return Err(too_large(max_bytes_of(&[], is_json(&query))));
    }
    let mut permit = match shared.uploads.admit(&client.address, size as usize).await {
        Ok(permit) => permit,
        Err(error) => {
            discard(body).await;
            return Err(refuse(&shared, error));
        }
    };
    let file = timeout(BODY_DEADLINE, receive(body, size as usize)).await;
    let file =
        file.map_err(|_| Failure::new(StatusCode::REQUEST_TIMEOUT, "The file took too long to arrive."))??;

    let given = |name: &str| query.get(name).filter(|value| !value.is_empty()).cloned();
    let choices = Choices {
        columns: given("columns"),
        separator: given("separator"),
        sheet: given("sheet"),
        is_json: is_json(&query),
    };
    let max_bytes = max_bytes_of(&file, choices.is_json);
    if file.len() > max_bytes {
        return Err(too_large(max_bytes));
    }
    let mut reading =
        shared.uploads.read(&mut permit, file, choices).await.map_err(|error| refuse(&shared, error))?;
    if reading.status.is_success() && !is_on(&query, "preview") {
        reading = save(&shared, &client, &teacher, reading).await?;
    }

    // The stream keeps the permit until the client has taken the reply.
    let reply = stream::iter([reading.json]).map(move |json| {
        let _held = &permit;
        Ok::<_, Infallible>(json)
    });
    Ok((reading.status, [(header::CONTENT_TYPE, JSON)], Body::from_stream(reply)).into_response())
}

/// Makes the list that was read the class's own, and gives the reading back.
async fn save(
    shared: &Shared,
    client: &Client,
    teacher: &Teacher,
    reading: Reading,
) -> Result<Reading, Failure> {
    let parsed = tokio::task::spawn_blocking(move || (reading.entries(), reading)).await;
    let Ok((Some(entries), reading)) = parsed else {
        return Err(refuse(shared, io::Error::other("its list was not understood").into()));
    };
    let words = entries.len();
    teacher.check_key_again(shared).await?;
    shared.rooms.set_class_list(teacher.class, entries, Arc::clone(&client.address)).await?;
    info!(class = %teacher.class, words, "class list saved");
    Ok(reading)
}

/// Counts and logs the refusal, and returns its reply.
fn refuse(shared: &Shared, error: UploadError) -> Failure {
    let (reason, cause) = match &error {
        UploadError::Busy => ("uploads_busy", None),
        UploadError::TooComplex => ("upload_too_complex", None),
        UploadError::Unreadable => ("upload_panicked", None),
        UploadError::ReaderFailed(cause) => ("upload_reader_failed", Some(cause.to_string())),
    };
    if shared.telemetry.count_refusal(reason) {
        warn!(reason, error = cause, "refused");
    }
    error.into()
}

async fn receive(body: Body, expected_size: usize) -> Result<Vec<u8>, Failure> {
    let (mut chunks, mut file) = (body.into_data_stream(), Vec::with_capacity(expected_size));
    while let Some(chunk) = chunks.next().await {
        let chunk =
            chunk.map_err(|_| Failure::new(StatusCode::BAD_REQUEST, "The file did not arrive whole."))?;
        if file.len() + chunk.len() > expected_size {
            discard(Body::from_stream(chunks)).await;
            return Err(too_large(expected_size));
        }
        file.extend_from_slice(&chunk);
    }
    Ok(file)
}

async fn discard(body: Body) {
    let (mut chunks, mut size) = (body.into_data_stream(), 0);
    let read_on = async {
        while size <= MAX_DISCARDED_BYTES
            && let Some(Ok(chunk)) = chunks.next().await
        {
            size += chunk.len();
        }
    };
    let _ = timeout(BODY_DEADLINE, read_on).await;
}

fn too_large(max_bytes: usize) -> Failure {
    Failure::new(StatusCode::PAYLOAD_TOO_LARGE, &format!("The file is over {} MiB.", max_bytes >> 20))
}
