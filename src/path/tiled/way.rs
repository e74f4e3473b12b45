//! Reads the way back from a search over tiles.

use super::table::LANES;
use super::{Port, TiledSearch};
use crate::navmesh::{BORDERS, NONE};
use crate::path::route::{Arrival, Query, Waypoint};

impl TiledSearch {
    fn place(&self, port: Port) -> usize {
        self.blocks[port.block as usize].first + port.site
    }

    /// The port from which this one was entered.
    fn source(&mut self, query: &Query, port: Port) -> Option<Port> {
        let block = &self.blocks[port.block as usize];
        let sites = &block.table().sites;
        let Some(border) = sites.first_ports[1..].iter().position(|&end| port.site < end) else {
            return self
                .link_port(query, sites.link_ends[port.site - sites.first_ports[BORDERS]] ^ 1);
        };
        let beyond = block.neighbours[border];
        let theirs = self.blocks.get(beyond as usize)?.table().sites.first_ports[border ^ 1];
        Some(Port { block: beyond, site: theirs + port.site - sites.first_ports[border] })
    }

    /// The port nearest to the goal that has been entered, and that is open.
    pub(super) fn most_promising(&mut self, query: &Query) -> Option<Port> {
        let ports = (0..).zip(&self.blocks).flat_map(|(id, block)| {
            (0..block.table().sites.port_count()).map(move |site| Port { block: id, site })
        });
        let entered = ports.filter(|&port| self.ports.entries[self.place(port)].is_finite());
        let nearest =
            entered.min_by_key(|&port| self.ports.estimates[self.place(port)].to_bits())?;
        self.source(query, nearest)
    }

    /// The sites from the start's or the goal's best leg to a port of its tile.
    fn way_from_end(&self, side: usize, port: usize) -> Option<impl Iterator<Item = Port>> {
        let table = self.blocks[side].table();
        let whole =
            |&&(site, cost): &&(u32, f32)| (cost + table.cost(site as usize, port)).to_bits();
        let &(site, _) = self.legs[side].iter().min_by_key(whole)?;
        Some(table.way(site as usize, port).map(move |site| Port { block: side as u32, site }))
    }

    /// `last` is where the goal's tile is entered, or for a partial path, any port that is reached.
    pub(super) fn write_waypoints(
        &mut self,
        query: &Query,
        last: Port,
        waypoints: &mut Vec<Waypoint>,
    ) -> Option<()> {
        let (mut way, mut exit) = (std::mem::take(&mut self.way), last);
        way.clear();
        if self.best.1.is_some() {
            way.extend(self.way_from_end(1, last.site)?);
            exit = self.source(query, last)?;
        }
        // Back from block to block. Each is left where the cheapest of its entries leads.
        loop {
            let block = &self.blocks[exit.block as usize];
            let table = block.table();
            let by_entry = |site: usize| {
                let cost = table.cost(site, exit.site) * block.scale
                    + self.ports.entries[block.first + site];
                (cost.to_bits(), site)
            };
            let (cost, site) = (0..table.sites.port_count()).map(by_entry).min()?;
            if exit.block == 0
                && self.to_ports[0][exit.site / LANES].as_array()[exit.site % LANES].to_bits()
                    <= cost
            {
                break;
            }
            (f32::from_bits(cost).is_finite() && way.len() < self.ports.entries.len())
                .then_some(())?;
            way.extend(table.way(exit.site, site).map(|site| Port { site, ..exit }));
            exit = self.source(query, Port { site, ..exit })?;
        }
        let known = way.len();
        way.extend(self.way_from_end(0, exit.site)?);
        way[known..].reverse();

        waypoints.clear();
        waypoints.push(Waypoint::walk(query.start));
        let (mesh, mut before) = (&*query.pathfinder.mesh, None);
        for &port in way.iter().rev() {
            let sites = &self.blocks[port.block as usize].table().sites;
            let (site, link) =
                (sites.all[port.site], port.site.checked_sub(sites.first_ports[BORDERS]));
            let end = link.and_then(|index| sites.link_ends.get(index));
            let arrival = match (before, end) {
                (Some((from, _)), Some(&end)) if self.came_by_link(from, port, end) => {
                    Arrival::Link(end ^ 1)
                }
                (Some((_, edge)), _) if edge != NONE && mesh.edge(edge).twin == site.edge => {
                    let is_border =
                        query.rate(mesh.edge(edge).polygon) != query.rate(site.at.polygon);
                    if is_border { Arrival::Border(edge) } else { Arrival::Walk }
                }
                _ => Arrival::Walk,
            };
            waypoints.push(Waypoint { at: site.at, arrival });
            before = Some((port, site.edge));
        }
        waypoints.extend(self.best.1.map(|_| Waypoint::walk(query.goal)));
        self.way = way;
        Some(())
    }

    /// Both ends of a link may be in one tile, and in sight of each other.
    fn came_by_link(&self, from: Port, port: Port, end: u32) -> bool {
        let sites = &self.blocks[from.block as usize].table().sites;
        let left_by = from.site.checked_sub(sites.first_ports[BORDERS]);
        let place = self.place(port);
        left_by.and_then(|index| sites.link_ends.get(index)) == Some(&(end ^ 1))
            && (from.block != port.block || self.ports.entries[place] <= self.ports.costs[place])
    }
}
