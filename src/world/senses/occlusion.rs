//! A world's occluders at one moment, with their handles.

use std::sync::Arc;

use glam::Vec3;

use super::occluders::OccluderRecord;
use crate::error::Result;
use crate::perception::{Observer, Obstruction, Occluders, SightReport, Target};
use crate::world::handles::Table;
use crate::world::{OccluderHandle, World};

#[derive(Clone)]
pub(in crate::world) struct Occlusion {
    pub occluders: Arc<Occluders>,
    records: Arc<Table<11, OccluderRecord>>,
}

impl World {
    pub(in crate::world) fn occlusion(&self) -> Occlusion {
        Occlusion { occluders: self.senses.scene.share(), records: self.senses.occluders.share() }
    }
}

impl Occlusion {
    pub fn first_obstruction(
        &self,
        from: Vec3,
        to: Vec3,
        layers: u32,
    ) -> Result<Option<Obstruction<OccluderHandle>>> {
        let first = self.occluders.first_obstruction(from, to, layers)?;
        Ok(first.and_then(|found| self.name_obstruction(found)))
    }

    pub fn explain_view(
        &self,
        observer: &Observer,
        target: &Target,
    ) -> Result<SightReport<OccluderHandle>> {
        observer.explain(target, &self.occluders).map(|report| self.name_report(report))
    }

    pub(super) fn name_report(&self, report: SightReport) -> SightReport<OccluderHandle> {
        let SightReport { verdict, distance, exposure, obstruction } = report;
        let obstruction = obstruction.and_then(|found| self.name_obstruction(found));
        SightReport { verdict, distance, exposure, obstruction }
    }

    fn name_obstruction(&self, found: Obstruction) -> Option<Obstruction<OccluderHandle>> {
        let mut all = self.records.iter();
        let (occluder, _) =
            all.find(|(_, record)| record.parts().any(|id| id == found.occluder))?;
        Some(Obstruction { occluder, position: found.position })
    }
}
