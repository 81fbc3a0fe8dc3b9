//! Works through items on several threads, and hands the results over in the items' order.

use crate::limits::STACK_BYTES;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

/// Each result goes to `deliver` as soon as all earlier ones have.
pub fn in_order<Item, Output: Send>(
    items: impl Iterator<Item = Item> + Send,
    threads: usize,
    work: impl Fn(Item) -> Output + Sync,
    mut deliver: impl FnMut(Output),
) {
    let queue = Mutex::new(items.enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let (sender, receiver) = mpsc::channel();
    let worker = |sender: mpsc::Sender<_>| {
        std::iter::from_fn(next).try_for_each(|(position, item)| sender.send((position, work(item))).ok())
    };
    thread::scope(|scope| {
        let spawn = |sender| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || worker(sender));
        if (0..threads).map_while(|_| spawn(sender.clone()).ok()).count() == 0 {
            worker(sender.clone());
        }
        drop(sender);
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        for (position, output) in receiver {
            waiting.insert(position, output);
            while let Some(output) = waiting.remove(&due) {
                deliver(output);
                due += 1;
            }
        }
    });
}
