//! The server beside a do-nothing floor, over loopback. Needs Linux, `taskset` and two cores.
//!
//! Names after `--` choose among the measures, as in `cargo bench --bench server -- turn memory`.

#[cfg(target_os = "linux")]
mod browsers;
#[cfg(target_os = "linux")]
mod bystander;
#[cfg(target_os = "linux")]
mod distant;
#[cfg(target_os = "linux")]
mod floods;
#[cfg(target_os = "linux")]
mod floor;
#[cfg(target_os = "linux")]
mod keeping;
#[cfg(target_os = "linux")]
mod load;
#[cfg(target_os = "linux")]
mod measures;
#[cfg(target_os = "linux")]
mod process;
#[cfg(target_os = "linux")]
mod progress;
#[cfg(target_os = "linux")]
mod restart;
#[cfg(target_os = "linux")]
mod tables;

#[cfg(target_os = "linux")]
fn main() {
    if let Ok(bytes) = std::env::var(floor::REPLY_BYTES) {
        return floor::serve(bytes.parse().unwrap()).unwrap();
    }
    let measures: [(&str, fn()); _] = [
        ("turn", measures::turn_cost),
        ("instructions", measures::instructions),
        ("memory", measures::memory),
        ("browsers", browsers::memory),
        ("bystander", bystander::in_floods),
        ("start", measures::start_up),
        ("unread", floods::unread_results),
        ("pushes", floods::pushes),
        ("tables", tables::with_house_players),
        ("finishing", keeping::finishing_at_once),
        ("distant", distant::class_finishing),
        ("restart", restart::hand_over),
        ("report", keeping::report),
        ("progress", progress::of_a_term),
    ];
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, measure) in measures {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            process::pin_self(measures::BOTH_CORES);
            measure();
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("this benchmark reads /proc, so it runs only on Linux");
}
