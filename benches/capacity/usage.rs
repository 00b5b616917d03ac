//! What a process has cost so far. Only Linux says.

use std::time::Duration;

pub struct Usage {
    pub cpu: Duration,
    pub megabytes: f64,
    pub peak_megabytes: f64,
}

impl Usage {
    pub fn of(process: u32) -> Option<Self> {
        let read = |file| std::fs::read_to_string(format!("/proc/{process}/{file}")).ok();
        let status = read("status")?;
        let megabytes = |field| {
            let line = status.lines().find_map(|line| line.strip_prefix(field))?;
            let kibibytes: f64 = line.trim_end_matches("kB").trim().parse().ok()?;
            Some(kibibytes * 1024.0 / 1e6)
        };

        // User and system time, in hundredths of a second.
        let stat = read("stat")?;
        let times = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
        let ticks: u64 = times.filter_map(|field| field.parse::<u64>().ok()).sum();
        Some(Self {
            cpu: Duration::from_millis(10 * ticks),
            megabytes: megabytes("VmRSS:")?,
            peak_megabytes: megabytes("VmHWM:")?,
        })
    }
}
