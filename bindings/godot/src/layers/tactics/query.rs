//! `WayfoldPositionQuery2D` and `WayfoldPositionQuery3D`.

use glam::Vec3;
use godot::prelude::*;
use wayfold::debug::Topic;
use wayfold::tactics::{Encounter, Generator, PositionQuery, Ranking, RankingStatus, Tactic};
use wayfold::world::{InfluenceHandle, OccluderHandle, QueryOptions};

use super::criterion::WayfoldCriterion;
use crate::class::{Presence, choose, figure_of, takes_part};
use crate::complaint::{Fault, Outcome, refuse};
use crate::layers::lease::first_owner;
use crate::layers::lookup::{class_of, named_place};
use crate::mask::Mask;
use crate::realm::{with_realm, with_world};
use crate::runtime::{Frame, Member};
use crate::space::{Point, Space};
use crate::spatial::Spatial;

const TACTICS: [Option<Tactic>; 4] =
    [Some(Tactic::Cover), Some(Tactic::Flank), Some(Tactic::Retreat), None];
const GENERATORS: [Generator; 4] =
    [Generator::Grid, Generator::Ring, Generator::CoverSpots, Generator::Points];
/// Metres from the navmesh within which a query can start.
const START_REACH: f32 = 4.0;
/// The size of a candidate's mark, as a share of the spacing.
const MARK_SIZE: f32 = 0.35;

type Criteria = Array<Option<Gd<WayfoldCriterion>>>;

/// The last query.
#[derive(Default)]
struct Answer {
    ranking: Option<Ranking>,
    /// For each of its criteria, the index in the node's list, unless it is the tactic's own.
    indices: Vec<Option<usize>>,
    spacing: f32,
    /// How many there have been.
    number: u64,
}

impl Answer {
    fn explain(&self) -> String {
        let Some(ranking) = &self.ranking else {
            return "no query has run on a navmesh".to_owned();
        };
        let strictest = ranking.strictest_criterion().map(|index| self.indices[index]);
        match (ranking.status, ranking.best.len(), strictest) {
            (RankingStatus::StartOffMesh, ..) => "it is not on the navmesh".to_owned(),
            (_, 0, None) => "there are no candidates that it can reach".to_owned(),
            (_, 0, Some(Some(index))) => format!("criteria[{index}] rejects the most candidates"),
            (_, 0, Some(None)) => "the tactic rejects the most candidates".to_owned(),
            (_, found, _) => format!("found {found} among {} candidates", ranking.candidates),
        }
    }
}

/// `None` until there is a navmesh.
fn options(
    place: &Spatial,
    agent_type: u32,
    clearance: f32,
    open_areas: u32,
    space: Space,
) -> Outcome<Option<QueryOptions>> {
    with_realm(space, |realm| {
        let surface =
            realm.baked_surface_for(&place.node(), &NodePath::default(), place.position())?;
        let Some(surface) = surface else { return Ok(None) };
        realm.world.pathfinder(surface, agent_type)?;
        let mut options = realm.query(surface);
        (options.surface, options.agent_type) = (Some(surface), agent_type);
        options.path.filter = options.path.filter.with_mask(realm.area_types.open_to(open_areas));
        options.path.clearance = clearance;
        options.path.snap_distance = START_REACH * space.metre();
        Ok(Some(options))
    })
}

/// Adds the node's criteria, and returns the indices for an [`Answer`].
fn add_criteria(
    query: &mut PositionQuery<InfluenceHandle>,
    criteria: &Criteria,
    (node, encounter): (&Gd<Node>, &Encounter),
    space: Space,
) -> Outcome<Vec<Option<usize>>> {
    let mut indices = vec![None; query.criteria.len()];
    for (index, criterion) in criteria.iter_shared().enumerate() {
        let Some(criterion) = criterion else { continue };
        let resolved = criterion.bind().resolve(node, encounter, space);
        query
            .criteria
            .push(resolved.map_err(|Fault(text)| Fault(format!("criteria[{index}]: {text}")))?);
        indices.push(Some(index));
    }
    Ok(indices)
}

fn group_points(node: &Gd<Node>, group: &StringName, space: Space) -> Vec<Vec3> {
    let members = node.get_tree().get_nodes_in_group(group);
    members.iter_shared().filter_map(|spot| Some(Spatial::new(spot, space)?.position())).collect()
}

macro_rules! query_class {
    ($Class:ident, $Base:ident, $Vector:ident, $Points:ident, $area_layers:ident $(, $body_height:ident)?) => {
        /// Finds where to stand: cover, a flank, a retreat, or what your own criteria ask for.
        ///
        /// Put it under the character, at its feet. It offers only places that can be walked to
        /// from there, and none until the surface is baked. Only occluders hide a place. A query
        /// casts rays and searches paths, so ask when something changes and not in every frame.
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        pub struct $Class {
            /// What `find_position` looks for: one of the `TACTIC_` constants.
            #[export(enum = (Cover, Flank, Retreat, Custom))]
            tactic: i32,
            /// The node that it hides from or attacks. A flank is off the way that this faces.
            #[export]
            #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "Node2D,Node3D")]
            threat: NodePath,
            /// The global position of the threat, where `threat` names none.
            #[var]
            threat_position: $Vector,
            /// How far it looks round itself; for a flank, round the threat.
            #[export(range = (0.01, 1000.0, 0.01, or_greater))]
            #[init(val = 10.0 * $Vector::SPACE.metre())]
            radius: f32,
            $(
                /// How much of the body cover must hide. With 0, the navmesh's agent height. Give
                /// less for one that crouches.
                #[export(range = (0.0, 10.0, 0.01, or_greater))]
                $body_height: f32,
            )?
            /// Filters and scores, which add to those of a tactic. There, a point of the score is
            /// worth about a unit of walking.
            #[export]
            criteria: Criteria,
            /// The nodes in this group are candidates too, such as spots that a designer placed.
            #[export]
            candidate_group: StringName,
            /// How far each position of `find_positions` is from every better one, as for a squad.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = 1.5 * $Vector::SPACE.metre())]
            separation: f32,
            /// Whether the candidates of the last query are drawn, shaded by score.
            #[export]
            debug_enabled: bool,
            /// Where the candidates of a custom query come from: a `GENERATOR_` constant.
            #[export_group(name = "Custom")]
            #[export]
            #[var(hint = ENUM, hint_string = "Grid,Rings,Along Walls,Group Only")]
            generator: i32,
            /// Whether they lie round the threat, and not round this node.
            #[export]
            around_threat: bool,
            /// The distance from the middle within which there are none.
            #[export(range = (0.0, 1000.0, 0.01, or_greater))]
            inner_radius: f32,
            /// The distance between them. With 0, a twelfth of the radius.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            spacing: f32,
            /// Whether this node's own place is one, so that one who is well placed stays.
            #[export]
            include_start: bool,
            /// Which of the surface's navmeshes it uses.
            #[export_group(name = "Pathfinding")]
            #[export(range = (0.0, 15.0))]
            agent_type: u32,
            /// The distance that places and ways keep from walls, if that is more than was baked.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            clearance: f32,
            /// The area types that it may stand on and cross: layer 1 is area 0, and so on.
            #[export($area_layers)]
            #[init(val = Mask::ALL)]
            navigation_layers: Mask,
            /// The layers of the occluders that hide a place.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[init(val = Mask::ALL)]
            occluder_mask: Mask,
            answer: Answer,
            presence: Presence,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// The nearest place where something close by hides the whole body. The way there
            /// does not lead past the threat.
            #[constant]
            const TACTIC_COVER: i32 = 0;
            /// A place with a clear shot at the threat, from 60° to 135° off its facing.
            #[constant]
            const TACTIC_FLANK: i32 = 1;
            /// A place further from the threat, out of its sight if that costs little. One who is
            /// cornered gets none.
            #[constant]
            const TACTIC_RETREAT: i32 = 2;
            /// Only what `generator` and `criteria` say.
            #[constant]
            const TACTIC_CUSTOM: i32 = 3;
            /// A square grid.
            #[constant]
            const GENERATOR_GRID: i32 = 0;
            /// Rings, from `radius` in to `inner_radius`.
            #[constant]
            const GENERATOR_RINGS: i32 = 1;
            /// Spots along the walls of the navmesh.
            #[constant]
            const GENERATOR_ALONG_WALLS: i32 = 2;
            /// None but those of `candidate_group`.
            #[constant]
            const GENERATOR_GROUP_ONLY: i32 = 3;

            /// The best global position for `tactic`, or null if there is none.
            #[func]
            fn find_position(&mut self) -> Variant {
                self.best(self.tactic, None)
            }

            /// Up to `count` global positions for `tactic`, the best first.
            #[func]
            fn find_positions(&mut self, count: u32) -> $Points {
                let positions = self.run(self.tactic, None, count);
                $Vector::pack(&self.or_report(positions))
            }

            /// The best cover from a threat at a global position, or null, whatever `tactic` is.
            #[func]
            fn find_cover(&mut self, from: $Vector) -> Variant {
                self.best(Self::TACTIC_COVER, Some(from.to_world()))
            }

            /// As `find_cover`, for a flank on a threat that looks at this node.
            #[func]
            fn find_flank(&mut self, on: $Vector) -> Variant {
                self.best(Self::TACTIC_FLANK, Some(on.to_world()))
            }

            /// As `find_cover`, for a retreat.
            #[func]
            fn find_retreat(&mut self, from: $Vector) -> Variant {
                self.best(Self::TACTIC_RETREAT, Some(from.to_world()))
            }

            /// The score of each position that the last query found.
            #[func]
            fn get_scores(&self) -> PackedFloat32Array {
                self.answer.ranking.iter().flat_map(|ranking| &ranking.best).map(|best| best.score).collect()
            }

            /// How the last query went, or why it found nothing, in a few words for debugging.
            #[func]
            fn explain(&self) -> GString {
                GString::from(&self.answer.explain())
            }
        }

        takes_part!($Class, $Base, $Vector, Fields);

        impl $Class {
            fn best(&mut self, tactic: i32, threat: Option<Vec3>) -> Variant {
                let positions = self.run(tactic, threat, 1);
                self.or_report(positions).first().map_or(Variant::nil(), |&best| Self::SPACE.variant(best))
            }

            fn encounter(&self, start: Vec3, threat: Option<Vec3>, options: &QueryOptions) -> Outcome<Encounter> {
                let named = || named_place(&self.node(), "threat", &self.threat, Self::SPACE);
                let (threat, facing) = match threat {
                    Some(threat) => (threat, Vec3::ZERO),
                    None => named()?.map_or((self.threat_position.to_world(), Vec3::ZERO), |at| (at.position(), at.heading(false))),
                };
                let mut encounter = with_world(Self::SPACE, |world| world.encounter(start, threat, self.radius, options))?;
                encounter.threat_facing = facing;
                $(if self.$body_height != 0.0 {
                    encounter.body_height = self.$body_height;
                })?
                Ok(encounter)
            }

            fn custom(&self, encounter: &Encounter) -> Outcome<PositionQuery<InfluenceHandle>> {
                let mut query = PositionQuery::new(encounter.position, choose("generator", self.generator, &GENERATORS)?, self.radius);
                if self.around_threat {
                    query.centre = encounter.threat;
                }
                if self.spacing != 0.0 {
                    query.spacing = self.spacing;
                }
                (query.inner_radius, query.include_start) = (self.inner_radius, self.include_start);
                Ok(query)
            }

            fn run(&mut self, tactic: i32, threat: Option<Vec3>, count: u32) -> Outcome<Vec<Vec3>> {
                self.answer = Answer { number: self.answer.number + 1, ..Answer::default() };
                let (place, tactic) = (self.spatial()?, choose("tactic", tactic, &TACTICS)?);
                let open_areas = self.navigation_layers.0;
                let Some(options) = options(&place, self.agent_type, self.clearance, open_areas, Self::SPACE)? else {
                    return Ok(Vec::new());
                };
                let encounter = self.encounter(place.position(), threat, &options)?;
                let mut query = match tactic {
                    Some(tactic) => encounter.query(tactic)?,
                    None => self.custom(&encounter)?,
                };
                (query.count, query.separation, query.occluder_layers) = (count, self.separation, self.occluder_mask.0);
                query.points.extend(group_points(&place.node(), &self.candidate_group, Self::SPACE));
                let indices = add_criteria(&mut query, &self.criteria, (&place.node(), &encounter), Self::SPACE)?;
                let ranking = with_world(Self::SPACE, |world| world.find_positions(&query, &options))?;
                let positions: Vec<Vec3> = ranking.best.iter().map(|best| best.position).collect();
                self.answer = Answer { ranking: Some(ranking), indices, spacing: query.spacing, number: self.answer.number };
                if positions.is_empty() && tactic == Some(Tactic::Cover) && first_owner::<OccluderHandle>(Self::SPACE).is_none() {
                    refuse!("nothing can give cover: put a {} under the level", class_of::<OccluderHandle>(Self::SPACE));
                }
                Ok(positions)
            }

            fn leave(&mut self) {
                self.answer.ranking = None;
            }
        }

        impl Member for $Class {
            fn before_step(&mut self, frame: &mut Frame) {
                let node = self.node();
                if frame.is_editor {
                    let outcome = named_place(&node, "threat", &self.threat, frame.space).map(drop);
                    self.presence.complaint.note(&node, outcome);
                }
                let Answer { ranking, spacing, number, .. } = &self.answer;
                let figure = || figure_of(Topic::Scores.bit(), |drawing| {
                    ranking.iter().for_each(|ranking| drawing.add_ranking(ranking, MARK_SIZE * spacing));
                });
                self.presence.show(&node, frame.space, Some(*number), self.debug_enabled.then_some(&figure));
            }

            fn warnings(&self) -> Vec<String> {
                let mut warnings = self.presence.warnings();
                if self.tactic == Self::TACTIC_CUSTOM && self.criteria.is_empty() {
                    warnings.push("A custom query needs criteria, or every place is as good as any.".to_owned());
                }
                warnings
            }
        }
    };
}

query_class!(WayfoldPositionQuery2D, Node2D, Vector2, PackedVector2Array, flags_2d_navigation);
query_class!(
    WayfoldPositionQuery3D,
    Node3D,
    Vector3,
    PackedVector3Array,
    flags_3d_navigation,
    body_height
);
