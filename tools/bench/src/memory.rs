//! What a process holds, as Linux reports it.

/// A line of a process's status, in megabytes: `VmRSS` for now, or `VmHWM` for its peak.
/// Both count mapped files.
pub fn megabytes(process: u32, key: &str) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(':'))?;
    Some(line.trim().trim_end_matches(" kB").parse::<u64>().ok()? * 1024 / 1_000_000)
}
