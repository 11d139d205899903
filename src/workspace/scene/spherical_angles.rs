//! A direction as two angles, for the light's sliders and the camera's orbit.

use glam::Vec3;

/// In degrees. Azimuth 0 is −Z, where Unity's default camera stands, and 90 is +X.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SphericalAngles {
    pub azimuth: f32,
    pub elevation: f32,
}

impl SphericalAngles {
    /// Straight up has no azimuth, so a direction stops just short of it and keeps its own.
    const STEEPEST: f32 = 89.99;

    pub fn of(direction: Vec3) -> Self {
        let Vec3 { x, y, z } = direction;
        Self { azimuth: x.atan2(-z).to_degrees(), elevation: y.atan2(x.hypot(z)).to_degrees() }
    }

    pub fn direction(self) -> Vec3 {
        let (up, level) = self.elevation.clamp(-Self::STEEPEST, Self::STEEPEST).to_radians().sin_cos();
        // In f64, so that 180° does not round past the half turn and come back as −180°.
        let (across, near) = f64::from(self.azimuth).to_radians().sin_cos();
        Vec3::new(level * across as f32, up, -level * near as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_survive_the_round_trip_to_their_very_ends() {
        for azimuth in [-180.0, -90.0, 0.0, 33.0, 180.0] {
            for elevation in [-90.0, -12.0, 0.0, 90.0] {
                let back = SphericalAngles::of(SphericalAngles { azimuth, elevation }.direction());
                assert!((back.azimuth - azimuth).abs() < 0.02 && (back.elevation - elevation).abs() < 0.02, "{back:?}");
            }
        }
        assert!(SphericalAngles { azimuth: 90.0, elevation: 0.0 }.direction().abs_diff_eq(Vec3::X, 1e-6));
    }
}
