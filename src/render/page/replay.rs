//! A search as a tree, and the frames that make it grow.

use crate::analysis::trace::NodeId;
use crate::render::names::Scheme;
use crate::render::picture::Faces;
use crate::render::picture::card::Card;
use crate::render::picture::palette::Palette;
use crate::render::trace::Named;
use serde::Serialize;

/// The drawings of a solution take at most this much, and so do those of a search.
const MAX_PICTURE_BYTES: usize = 1 << 20;

#[derive(Serialize)]
pub struct Replay {
    conventions: String,
    /// Whether the search has open and closed lists to show, and not just a path.
    lists: bool,
    names: Vec<String>,
    /// Whether the names are mere numbers.
    numbered: bool,
    /// For as many of the states as there is room for.
    pictures: Vec<Picture>,
    nodes: Vec<Node>,
    frames: Vec<Frame>,
    pub(super) notice: Option<&'static str>,
}

#[derive(Serialize)]
pub(super) struct Picture {
    width: f64,
    height: f64,
    markup: String,
}

#[derive(Serialize)]
struct Node {
    state: usize,
    parent: Option<NodeId>,
    label: String,
}

#[derive(Serialize, Default)]
pub(super) struct Frame {
    pub caption: String,
    /// The node that the view follows. Only the tree of its root is shown.
    pub focus: NodeId,
    /// A node is shown from its first mark on.
    pub marks: Vec<Mark>,
    /// The first of the open nodes, and how many there are.
    pub open: Vec<NodeId>,
    pub open_count: Option<usize>,
}

#[derive(Serialize)]
pub(super) struct Mark {
    pub node: NodeId,
    pub status: Status,
    /// Written under the node.
    pub notes: Vec<String>,
}

/// Each is a class in the page's style.
#[derive(Serialize, Clone, Copy, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    Open,
    Closed,
    /// On the path.
    Active,
    Goal,
    Discarded,
    Cut,
}

impl Replay {
    pub(super) fn new(named: Named, conventions: String, lists: bool, frames: Vec<Frame>) -> Replay {
        let Named { tree, names } = &named;
        let faces = Faces::new(tree.states.iter(), names, false).each;
        let palette = Palette::of(&faces);
        let pictures = pictures(faces.iter().map(|face| palette.card(face, None)));
        // Above Sibiu, `drive(Sibiu)` would only take up room.
        let label = |id| {
            let (label, name) = (named.label(id), named.name(id));
            if label == name || label.ends_with(&format!("({name})")) { String::new() } else { label }
        };
        let node = |id: NodeId| Node { state: tree.nodes[id].state, parent: tree.nodes[id].parent, label: label(id) };
        let nodes = (0..tree.nodes.len()).map(node).collect();
        let notice = tree.is_cut.then_some("The page holds only the beginning of this search.");
        Replay {
            conventions: named.explained(conventions),
            lists,
            numbered: names.scheme == Scheme::Numbered,
            names: named.names.each,
            pictures,
            nodes,
            frames,
            notice,
        }
    }
}

/// The first of `cards`, as far as there is room.
pub(super) fn pictures(cards: impl Iterator<Item = Card>) -> Vec<Picture> {
    let mut room = MAX_PICTURE_BYTES;
    let picture = |Card { size, markup }| {
        room = room.checked_sub(markup.len())?;
        Some(Picture { width: size.x, height: size.y, markup })
    };
    cards.map_while(picture).collect()
}
