//! What a body stands on, and whether its weight is over that.

use glam::{Vec2, Vec3Swizzles};

use super::dial::{Dial, LimbDial, LimbId, Pose, turned};
use super::figure::Figure;
use super::pose::{self, Posed};
use crate::body::Body;

/// A convex polygon on the floor. It may be a line, a point or nothing.
#[derive(Default)]
pub struct Support {
    corners: [Vec2; 16],
    count: usize,
}

/// How a body is off its balance.
#[derive(Clone, Copy, Debug)]
pub enum Topple {
    Unsupported,
    /// From the nearest support to the centre of mass, in metres of the world: to the body's own left, and ahead.
    Towards(Vec2),
}

impl Figure {
    pub fn support(&self, time: f64, pose: &Pose, posed: &Posed) -> Support {
        let build = self.build;
        let (mut points, mut count) = ([Vec2::ZERO; 8], 0);
        for &foot in self.feet().iter().filter(|&&foot| self.is_down(foot, time)) {
            if build.body == Body::FourLegs {
                points[count] = posed.skeleton.limb(foot).root.position.xz();
                count += 1;
                continue;
            }
            let (half, ball) = (build.sole_width / 2.0, build.rest.legs[0].ball.position.z);
            let heading = pose[(foot, LimbDial::FootHeading)] - pose[(foot, LimbDial::Twist)] * foot.outward();
            for (across, along) in
                [(half, build.heel.z), (half, build.sole_ahead)].into_iter().flat_map(|(x, z)| [(x, z), (-x, z)])
            {
                points[count] = pose.place(foot) + turned(Vec2::new(across, along - ball), heading);
                count += 1;
            }
        }
        Support::around(&mut points[..count])
    }

    /// `None` if it stands, or if something other than its feet carries it.
    pub fn topple(&self, time: f64) -> Option<Topple> {
        let pose = self.pose(time);
        if [Dial::Flight, Dial::Seated, Dial::Riding, Dial::Fallen].into_iter().any(|dial| pose[dial] > 0.0) {
            return None;
        }
        let posed = pose::solve(self.build, &pose);
        let Some(beyond) = self.support(time, &pose, &posed).beyond(posed.centre_of_mass.xz()) else {
            return Some(Topple::Unsupported);
        };
        (beyond.length() > self.build.leeway())
            .then(|| Topple::Towards(turned(beyond, -pose[Dial::Heading]) * self.size))
    }

    /// Whether the centre of mass is much nearer this foot than the other.
    pub fn weight_is_over(&self, foot: LimbId, time: f64) -> bool {
        let posed = pose::solve(self.build, &self.pose(time));
        let [own, other] = [foot, foot.partner()].map(|foot| posed.skeleton.limb(foot).lower.position.xz());
        let towards_other = (posed.centre_of_mass.xz() - own).dot(other - own) / own.distance_squared(other).max(1e-6);
        self.is_down(foot, time) && towards_other < 0.3
    }
}

impl Support {
    /// Andrew's monotone chain.
    fn around(points: &mut [Vec2]) -> Self {
        points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        let mut hull = Self::default();
        if let [only] = points {
            hull.corners[0] = *only;
            hull.count = 1;
        } else if !points.is_empty() {
            hull.add_chain(points.iter());
            hull.add_chain(points.iter().rev());
        }
        hull
    }

    /// Adds the corners of one side, all but its last.
    fn add_chain<'a>(&mut self, points: impl Iterator<Item = &'a Vec2>) {
        let first = self.count;
        for &point in points {
            while let [.., before, last] = self.corners[first..self.count]
                && (last - before).perp_dot(point - before) <= 1e-9
            {
                self.count -= 1;
            }
            self.corners[self.count] = point;
            self.count += 1;
        }
        self.count -= 1;
    }

    pub fn corners(&self) -> &[Vec2] {
        &self.corners[..self.count]
    }

    /// From its nearest point to `point`: zero inside, and `None` if there is no support.
    fn beyond(&self, point: Vec2) -> Option<Vec2> {
        let corners = self.corners();
        let edges = || corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| (point - from, to - from));
        if corners.len() > 2 && edges().all(|(offset, edge)| edge.perp_dot(offset) >= 0.0) {
            return Some(Vec2::ZERO);
        }
        edges()
            .map(|(offset, edge)| offset - edge * (offset.dot(edge) / edge.length_squared().max(1e-12)).clamp(0.0, 1.0))
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }
}
