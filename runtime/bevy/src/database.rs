//! A `.cards` file as an asset.

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use cardpress_core::blob::Blob;
use cardpress_runtime::Database;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One game's cards. It dereferences to the runtime's [`Database`].
#[derive(Asset, TypePath, Clone, Debug)]
pub struct CardDatabase(Arc<Database>);

/// A database that the game opened itself, as to map a large file, can be added as an asset.
impl From<Database> for CardDatabase {
    fn from(db: Database) -> Self {
        Self(Arc::new(db))
    }
}

impl std::ops::Deref for CardDatabase {
    type Target = Arc<Database>;

    fn deref(&self) -> &Arc<Database> {
        &self.0
    }
}

/// How a [`CardDatabase`] is loaded.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardDatabaseSettings {
    /// Patches to lay over it, the oldest first. Each path starts from the blob's folder.
    pub patches: Vec<String>,
}

#[derive(TypePath)]
pub(crate) struct CardDatabaseLoader;

impl AssetLoader for CardDatabaseLoader {
    type Asset = CardDatabase;
    type Settings = CardDatabaseSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &CardDatabaseSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<CardDatabase, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let mut db = match Blob::is_live(&bytes) {
            true => open_live(bytes, context).await?,
            false => Database::from_bytes(bytes)?,
        };
        for patch in &settings.patches {
            db = db.patched_from_bytes(read_beside(patch, context).await?)?;
        }
        // It has all been read anyway, and a file that was being copied must not replace a sound one.
        db.verify()?;
        Ok(db.into())
    }

    fn extensions(&self) -> &[&str] {
        &["cards"]
    }
}

/// The blob that `cardpress watch` keeps has its pixels in a second file.
async fn open_live(bytes: Vec<u8>, context: &mut LoadContext<'_>) -> Result<Database, BevyError> {
    let blob = Blob::from_tables(bytes)?;
    let pack = read_beside(blob.pack_name()?.unwrap_or_default(), context).await?;
    Ok(blob.with_pack_bytes(pack).into())
}

async fn read_beside(name: &str, context: &mut LoadContext<'_>) -> Result<Vec<u8>, BevyError> {
    let path = context.path().resolve_embed_str(name)?;
    Ok(context.read_asset_bytes(path).await?)
}
