//! The server beside a do-nothing floor, over loopback. Needs Linux, `taskset` and two cores.

#[cfg(target_os = "linux")]
mod floor;
#[cfg(target_os = "linux")]
mod load;
#[cfg(target_os = "linux")]
mod measures;
#[cfg(target_os = "linux")]
mod process;

fn main() {
    #[cfg(target_os = "linux")]
    match std::env::var(floor::REPLY_BYTES).map(|bytes| bytes.parse()) {
        Ok(bytes) => floor::serve(bytes.unwrap()).unwrap(),
        Err(_) => measures::run(),
    }
    #[cfg(not(target_os = "linux"))]
    println!("this benchmark reads /proc, so it runs only on Linux");
}
