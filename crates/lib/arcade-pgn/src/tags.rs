//! The tags of a game. Each has text for showing, and bytes for saving.

/// A game's tags, in the order in which they were set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(pub(crate) Vec<Tag>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tag {
    pub name: String,
    pub value: String,
    /// What the file had for the name, if writing the text would change that.
    pub original_name: Option<Vec<u8>>,
    /// Likewise for all that stood between the quotes.
    pub original_value: Option<Vec<u8>>,
}

impl Tags {
    /// The value of the tag `name`, as it is safe to show. Its encoding may have been guessed.
    pub fn get(&self, name: &str) -> Option<&str> {
        Some(&self.find(name)?.value)
    }

    /// Gives the tag `name` a `value`, which must be one line.
    ///
    /// Keep to ASCII, which reads the same whatever the encoding of the other tags is.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.remove(name);
        self.0.push(Tag::new(name, value));
    }

    /// Drops the tag `name`, if there is one.
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|tag| tag.name != name);
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Tag> {
        self.0.iter().find(|tag| tag.name == name)
    }
}

impl Tag {
    pub fn new(name: &str, value: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            value: value.into(),
            original_name: None,
            original_value: None,
        }
    }

    /// The tag's line, for showing.
    pub fn to_text(&self) -> String {
        format!("[{} \"{}\"]\n", self.name, self.escaped_value())
    }

    /// The tag's line, for saving.
    pub fn to_bytes(&self) -> Vec<u8> {
        let escaped = self.escaped_value();
        let name = self
            .original_name
            .as_deref()
            .unwrap_or(self.name.as_bytes());
        let value = self.original_value.as_deref().unwrap_or(escaped.as_bytes());
        [b"[", name, b" \"", value, b"\"]\n"].concat()
    }

    fn escaped_value(&self) -> String {
        self.value.replace('\\', r"\\").replace('"', r#"\""#)
    }
}
