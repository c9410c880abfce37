//! Changes to `layout.yaml` and to `crops.yaml`.

use super::address::{Address, Step, find_item, fingerprint, moved};
use super::change::{Crop, NewElement, NewKind, Value};
use super::draft::{Draft, expect};
use super::error::{EditError, Theirs};
use super::files::{FileName, Top};
use super::nodes;
use cardpress_frontend::cards::ART_FOLDER;
use cardpress_source::files::Folder;
use cardpress_source::yaml::{Entry, Kind, Node};

pub(super) const LAYOUT: &str = "layout.yaml";
pub(super) const CROPS: &str = "crops.yaml";
/// The key of a stroke, an outline or a shadow that may be written in place of its map.
const COLOR: &str = "color";
/// A new element is in this colour, which shows on light cards and on dark ones.
const NEW_COLOR: &str = "#e8553e";
/// A new text is this share of its box's height.
const NEW_TEXT_SIZE: f32 = 0.7;

/// The value of a key, or with a name such as `stroke.color` of a key inside it.
pub fn property<'a, 'n>(map: &'a Node<'n>, name: &str) -> Option<&'a Node<'n>> {
    let Some((key, inner)) = name.split_once('.') else { return nodes::get(map, name) };
    match nodes::get(map, key)? {
        outer if outer.is_map() => nodes::get(outer, inner),
        color => (inner == COLOR).then_some(color),
    }
}

fn set_property(map: &mut Node<'static>, name: &str, value: Option<&Value>) {
    let (key, inner) = name.split_once('.').map_or((name, None), |(key, inner)| (key, Some(inner)));
    let has_map = nodes::get(map, key).is_some_and(Node::is_map);
    match (inner, value) {
        (None | Some(COLOR), None) => nodes::remove(map, key),
        (Some(inner), _) if has_map => set_property(nodes::get_or_add(map, key), inner, value),
        (None | Some(COLOR), Some(value)) => set_node(nodes::get_or_add(map, key), value),
        (Some(_), None) => {}
        (Some(inner), Some(value)) => {
            let outer = nodes::get_or_add(map, key);
            let color = (!outer.is_empty()).then(|| Entry::new(COLOR, outer.clone()));
            *outer = nodes::map_in_style(color.into_iter().collect(), true);
            set_node(outer.entry(inner), value);
        }
    }
}

/// In a list that keeps its length, only the items that differ are written again.
fn set_node(node: &mut Node<'static>, value: &Value) {
    match (&mut node.kind, value) {
        (Kind::List(olds), Value::List(news)) if olds.len() == news.len() => {
            for (old, new) in olds.iter_mut().zip(news) {
                let number = |text: &str| text.parse::<f32>().ok();
                if number(new).is_none() || number(new) != old.as_str().and_then(number) {
                    old.kind = nodes::scalar(new).kind;
                }
            }
        }
        (_, Value::List(items)) => *node = Node::list(items.iter().map(|item| nodes::scalar(item))),
        (_, Value::Text(text)) => *node = nodes::scalar(text),
    }
}

/// The key of `crops.yaml` that means a picture of the art folder.
fn crop_key<'a>(crops: &'a Node<'_>, assets: &Folder, picture: &str) -> Option<&'a str> {
    let means_it = |typed: &&str| match assets.find(ART_FOLDER, typed) {
        Ok((name, _)) => name == picture,
        Err(_) => assets
            .find("", typed)
            .is_ok_and(|(name, _)| name.strip_prefix(ART_FOLDER) == Some(picture)),
    };
    crops.entries().iter().map(Entry::name).find(means_it)
}

/// What `crops.yaml` says of a picture of the art folder.
pub(super) fn crop_of(crops: &Node<'_>, assets: &Folder, picture: &str) -> Crop {
    let entry = crop_key(crops, assets, picture).and_then(|key| crops.get(key));
    let value = |key| Value::of(nodes::get(entry?, key)?);
    Crop { focus: value("focus"), zoom: value("zoom") }
}

impl Draft<'_> {
    fn layout(&mut self) -> Result<&mut Node<'static>, EditError> {
        Ok(self.root(&FileName::new(&self.sources, Top::Assets, LAYOUT))?)
    }

    pub fn set_property(
        &mut self,
        at: &Address,
        name: &str,
        to: &Option<Value>,
        was: &Option<Value>,
    ) -> Result<(), EditError> {
        let checked = self.checked_change;
        let map =
            Some(at.find_mut(self.layout()?)?).filter(|map| map.is_map()).ok_or_else(moved)?;
        expect(checked, property(map, name).and_then(Value::of), [was, to], Theirs::Value)?;
        set_property(map, name, to.as_ref());
        Ok(())
    }

    /// Adds an element with a name that no other has, and gives its address.
    pub fn add_element(
        &mut self,
        list: &Address,
        element: &NewElement,
    ) -> Result<Address, EditError> {
        let root = self.layout()?;
        let mut taken = Vec::new();
        Address::default()
            .walk(root, &mut |_, node| taken.extend(nodes::get(node, "name").and_then(Value::of)));
        let stem = format!("{:?}", element.kind).to_lowercase();
        let mut names = (1..).map(|number| format!("{stem}-{number}"));
        let name =
            names.find(|name| !taken.contains(&Value::Text(name.clone()))).unwrap_or_default();

        let mut new = nodes::map_in_style(vec![Entry::new("name", Node::text(name))], true);
        match element.kind {
            NewKind::Text => {
                let height =
                    element.bounds.items().get(3).and_then(|height| height.parse::<f32>().ok());
                *new.entry("text") = Node::text("Text");
                *new.entry("size") =
                    Node::plain((height.unwrap_or(0.0) * NEW_TEXT_SIZE * 10.0).round() / 10.0);
                *new.entry(COLOR) = Node::text(NEW_COLOR);
            }
            NewKind::Shape => *new.entry("fill") = Node::text(NEW_COLOR),
            NewKind::Picture => {
                *new.entry("image") = Node::text(element.image.as_deref().unwrap_or_default());
                *new.entry("fit") = Node::text("contain");
            }
        }
        set_node(new.entry("box"), &element.bounds);

        let (holder, Step::Key(key)) = list.split_last()? else { return Err(moved()) };
        let holder = Some(holder.find_mut(root)?).filter(|map| map.is_map()).ok_or_else(moved)?;
        let elements = nodes::get_or_add(holder, key);
        let step = Step::to_item(elements.items().len(), &new);
        *elements = Node {
            span: elements.span.clone(),
            kind: Kind::List([elements.items(), &[new]].concat()),
        };
        Ok(list.then(step))
    }

    /// Gives the element's new address. One that is first or last already stays where it is.
    pub fn move_element(&mut self, at: &Address, forward: bool) -> Result<Address, EditError> {
        let (list, step) = at.split_last()?;
        let elements = list.find_mut(self.layout()?)?.items_mut();
        let from = find_item(elements, step).ok_or_else(moved)?;
        let to = if forward { (from + 1).min(elements.len() - 1) } else { from.saturating_sub(1) };
        elements.swap(from, to);
        Ok(list.then(Step::to_item(to, &elements[to])))
    }

    pub fn remove_element(&mut self, at: &Address, was: &Option<Value>) -> Result<(), EditError> {
        let ((list, step), checked) = (at.split_last()?, self.checked_change);
        let elements = list.find_mut(self.layout()?)?;
        let index = find_item(elements.items(), step).ok_or_else(moved)?;
        let found = Some(Value::Text(fingerprint(&elements.items()[index])));
        expect(checked, found, [was, was], Theirs::Value)?;
        match &mut elements.kind {
            Kind::List(items) => drop(items.remove(index)),
            _ => *elements = Node::list([]),
        }
        Ok(())
    }

    /// A crop with no focus and no zoom is taken out of the file.
    pub fn set_crop(&mut self, picture: &str, to: &Crop, was: &Crop) -> Result<(), EditError> {
        let Ok((picture, _)) = self.sources.assets.find(ART_FOLDER, picture) else {
            return Err(EditError::failed(
                format!("there is no picture `{picture}`"),
                "drop one onto the card",
            ));
        };
        let (picture, name) =
            (picture.to_owned(), FileName::new(&self.sources, Top::Assets, CROPS));
        let old = self.root(&name)?.clone();
        let assets = &self.sources.assets;
        expect(self.checked_change, crop_of(&old, assets, &picture), [was, to], Theirs::Crop)?;
        let key = crop_key(&old, assets, &picture).unwrap_or(&picture);
        let crops = self.root(&name)?;
        if *to == Crop::default() {
            if crops.is_map() {
                crops.make_map().retain(|entry| entry.name() != key);
            }
            return Ok(());
        }
        if crops.entries().is_empty() {
            *crops = Node::map([]);
        }
        let entry = crops.entry(key);
        if !entry.is_map() {
            *entry = nodes::map_in_style(Vec::new(), true);
        }
        set_property(entry, "focus", to.focus.as_ref());
        set_property(entry, "zoom", to.zoom.as_ref());
        Ok(())
    }
}
