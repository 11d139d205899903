//! The library's compiler, with a [`Program`] that leaves the choice of mip level to the driver.
//!
//! Our shaders compute the level themselves, so that both renderers agree. llvmpipe is faster when it chooses, which
//! makes that a harder baseline. The benchmark therefore builds the GPU renderer's source a second time, against this.

pub use shadebook::compiler::*;

pub struct Program(pub shadebook::compiler::Program);

impl Program {
    pub fn module(&self, pass: &Pass) -> naga::Module {
        let mut module = self.0.module(pass);
        let fragments = module.entry_points.iter_mut().filter(|entry| entry.stage == naga::ShaderStage::Fragment);
        for (_, expression) in fragments.flat_map(|entry| entry.function.expressions.iter_mut()) {
            if let naga::Expression::ImageSample { level, .. } = expression {
                *level = naga::SampleLevel::Auto;
            }
        }
        module
    }
}

impl std::ops::Deref for Program {
    type Target = shadebook::compiler::Program;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
