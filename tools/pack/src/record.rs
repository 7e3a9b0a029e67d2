use destructure_engine::assets::AssetId;

/// One thing in the pack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Asset {
    /// `level`, `sprite` and so on.
    pub kind: String,
    /// The name that its id is made from.
    pub name: String,
    /// Its size in the pack.
    pub bytes: usize,
}

/// One asset, ready for the pack.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Record {
    pub(crate) key: u32,
    pub(crate) kind: String,
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
}

impl Record {
    /// An asset of the kind that `Id` names.
    pub fn new<Id: AssetId>(name: &str, bytes: Vec<u8>) -> Self {
        Self { key: Id::from_name(name).key(), kind: Id::KIND.into(), name: name.into(), bytes }
    }

    /// The key of its id.
    pub fn key(&self) -> u32 {
        self.key
    }

    /// The asset's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the pack holds for it.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
