//! Takes problems from Competitive Companion over HTTP, on this machine's loopback address only.

use crate::companion::Task;
use anyhow::{Context, Result};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Incoming};
use hyper::header::{CONTENT_TYPE, HOST, HeaderName, ORIGIN};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use judge::problem::Package;
use judge::text::printable;
use judge::{remark, say};
use std::convert::Infallible;
use std::net::Ipv4Addr;
use tokio::net::TcpListener;

/// One of those to which the extension sends with no set-up.
pub const USUAL_PORT: u16 = 10043;
const MOST_MB: usize = 16;

/// Why a request is turned away.
struct Refusal(StatusCode, String);

pub fn until_ctrl_c(port: u16) -> Result<()> {
    Package::get()?;
    // On one thread, problems are made one at a time.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_io()
        .build()?;
    runtime.block_on(serve(port))
}

async fn serve(port: u16) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
    let listener = listener.with_context(|| {
        format!(
            "cannot listen on port {port}; stop what uses it, or give --port another of the \
             extension's, such as 1327, 4244 or 6174"
        )
    })?;
    say!(
        "listening on {}; click the extension's plus on a problem or a contest, and end with Ctrl-C",
        listener.local_addr()?
    );
    loop {
        let stream = TokioIo::new(listener.accept().await?.0);
        // The extension closes its side after half a second, and its request still counts.
        let mut http = http1::Builder::new();
        tokio::spawn(
            http.half_close(true)
                .serve_connection(stream, service_fn(answer)),
        );
    }
}

async fn answer(request: Request<Incoming>) -> Result<Response<String>, Infallible> {
    let mut response = Response::new(String::new());
    match take(request).await {
        Ok(lines) => say!("{}", lines.join("\n")),
        Err(Refusal(status, reason)) => {
            remark!("error: a request is refused: {}", printable(&reason));
            // The reason may name files of this machine, so only the user sees it.
            *response.status_mut() = status;
        }
    }
    Ok(response)
}

async fn take(request: Request<Incoming>) -> Result<Vec<String>, Refusal> {
    check_sender(&request)?;
    let too_large = || {
        Refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("it is over {MOST_MB} MB"),
        )
    };
    if request.body().size_hint().lower() > (MOST_MB << 20) as u64 {
        return Err(too_large());
    }
    let body = match Limited::new(request.into_body(), MOST_MB << 20)
        .collect()
        .await
    {
        Ok(body) => body.to_bytes(),
        Err(error) if error.is::<LengthLimitError>() => return Err(too_large()),
        Err(error) => return Err(Refusal(StatusCode::BAD_REQUEST, error.to_string())),
    };
    let task: Task = serde_json::from_slice(&body).map_err(|error| {
        Refusal(
            StatusCode::BAD_REQUEST,
            format!("it is no problem from Competitive Companion: {error}"),
        )
    })?;
    task.create()
        .map_err(|error| Refusal(StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}")))
}

/// A browser lets a web page send JSON's content type to another host only if that host agrees, and
/// this one never does. A page that points its own host's name at this machine shows that in `Host`.
fn check_sender(request: &Request<Incoming>) -> Result<(), Refusal> {
    let header = |name: HeaderName| {
        let value = request
            .headers()
            .get(name)
            .and_then(|value| value.to_str().ok());
        value.unwrap_or_default().to_lowercase()
    };
    let (content_type, host, origin) = (header(CONTENT_TYPE), header(HOST), header(ORIGIN));
    let (status, reason) = if request.method() != Method::POST {
        (StatusCode::METHOD_NOT_ALLOWED, "it is no POST")
    } else if content_type.split(';').next().map(str::trim) != Some("application/json") {
        (
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "its content type is not application/json",
        )
    } else if origin.starts_with("http")
        || !matches!(host.split(':').next(), Some("localhost" | "127.0.0.1"))
    {
        (StatusCode::FORBIDDEN, "it comes from a web page")
    } else {
        return Ok(());
    };
    Err(Refusal(status, reason.into()))
}
