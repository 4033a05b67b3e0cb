//! Downloads of a class's list and its results, for whoever has the host key.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use serde::Deserialize;
use tokio::time::timeout;

use super::client::Client;
use super::failure::{Failure, JSON};
use super::teacher::Teacher;
use crate::limits::{Need, Turn};
use crate::lists;
use crate::server::shared::Shared;
use crate::server::uploads::List;
use crate::store::StoreError;

/// How long a download may wait behind the others of its address.
const QUEUE_DEADLINE: Duration = Duration::from_secs(9);

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Whether a switch in a query, such as `preview=1`, is on.
pub fn is_on(query: &HashMap<String, String>, name: &str) -> bool {
    query.get(name).is_some_and(|value| value != "0" && value != "false")
}

pub fn is_json(query: &HashMap<String, String>) -> bool {
    query.get("format").is_some_and(|format| format == "json")
}

pub async fn get_words(
    State(shared): State<Arc<Shared>>,
    Extension(client): Extension<Client>,
    Query(query): Query<HashMap<String, String>>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let teacher = Teacher::authorise(&shared, &client, &headers).await?;
    let turn = turn_to_download(&client).await?;
    let list = shared.store.load_class(teacher.class).await?.and_then(|class| class.list).unwrap_or_default();
    let is_json = is_json(&query);
    let mark = if is_on(&query, "bom") { BYTE_ORDER_MARK } else { "" };
    let write =
        move || if is_json { List::json_of(&list) } else { mark.to_owned() + &lists::write_csv(&list) };
    let text = shared.searches.run(client.address.turn(Need::Advice).await, write).await;
    let parts = stream::iter([Ok(text.map_err(|_| StoreError::Unavailable)?)]);
    if is_json {
        return Ok(([(header::CONTENT_TYPE, JSON)], body_holding(turn, parts)).into_response());
    }
    Ok(csv_attachment("words.csv", parts, turn))
}

#[derive(Deserialize)]
pub struct ResultsQuery {
    topic: Option<String>,
}

/// Each page of results is fetched only when the client has taken the one before. A failure part-way
/// breaks the connection, so that half an export cannot pass for a whole one.
pub async fn get_results(
    State(shared): State<Arc<Shared>>,
    Extension(client): Extension<Client>,
    Query(query): Query<ResultsQuery>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let teacher = Teacher::authorise(&shared, &client, &headers).await?;
    let turn = turn_to_download(&client).await?;
    let topic = query.topic.as_deref().filter(|topic| !topic.is_empty());
    let mut export = shared.store.export(teacher.class).on_topic(topic);
    let first = format!("{BYTE_ORDER_MARK}{}", export.next_page().await?.unwrap_or_default());
    let rest = stream::try_unfold(export, |mut export| async move {
        Ok(export.next_page().await?.map(|page| (page, export)))
    });
    Ok(csv_attachment("results.csv", stream::iter([Ok(first)]).chain(rest), turn))
}

async fn turn_to_download(client: &Client) -> Result<Turn, Failure> {
    timeout(QUEUE_DEADLINE, client.address.turn(Need::Transfer)).await.map_err(|_| Failure::address_is_busy())
}

fn csv_attachment(
    name: &str,
    parts: impl Stream<Item = Result<String, StoreError>> + Send + 'static,
    turn: Turn,
) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    (headers, body_holding(turn, parts)).into_response()
}

/// The body keeps `turn` until the client has taken all of it, which limits what an address can leave unread.
fn body_holding(turn: Turn, parts: impl Stream<Item = Result<String, StoreError>> + Send + 'static) -> Body {
    Body::from_stream(parts.map(move |part| {
        let _held = &turn;
        part
    }))
}
