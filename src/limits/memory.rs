//! How much memory the process has, and may have.

use std::sync::OnceLock;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// Every machine is taken to have this much, which spares a small run the time that it takes to ask.
const SURELY_AVAILABLE: u64 = 32 << 20;

/// Resident bytes.
pub fn memory_in_use() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// 80% of what the process may have, or a lower bound on that if it covers `needed`.
pub(super) fn default_limit(needed: u64) -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    if needed <= SURELY_AVAILABLE {
        return SURELY_AVAILABLE;
    }
    *LIMIT.get_or_init(|| machine().into_iter().chain(address_space()).min().map_or(u64::MAX, |bytes| bytes / 5 * 4))
}

/// The machine's memory, or the share that a container or a cluster's scheduler allows.
fn machine() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let pid = sysinfo::get_current_pid().ok()?;
    let details = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, details);
    let groups = [system.cgroup_limits(), system.process(pid).and_then(|process| process.cgroup_limits())];
    let totals = groups.into_iter().flatten().map(|group| group.total_memory).chain([system.total_memory()]);
    totals.filter(|&bytes| bytes > 0).min()
}

/// What `ulimit -v` and `ulimit -d` leave, which only Linux enforces. Stacks and reserved heaps count against them.
fn address_space() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    let soft_limit = |line: &str| {
        let figures = line.strip_prefix("Max address space").or_else(|| line.strip_prefix("Max data size"))?;
        figures.split_whitespace().next()?.parse::<u64>().ok()
    };
    let allowed = limits.lines().filter_map(soft_limit).min()?;
    let stats = memory_stats::memory_stats()?;
    Some(allowed.saturating_sub(stats.virtual_mem.saturating_sub(stats.physical_mem) as u64))
}
