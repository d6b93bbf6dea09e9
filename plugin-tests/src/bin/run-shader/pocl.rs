//! Runs a kernel on PoCL, an implementation of OpenCL for processors.

use anyhow::{Context as _, Result, anyhow};
use itertools::Itertools;
use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_CPU, Device, get_all_devices};
use opencl3::kernel::{ExecuteKernel, Kernel};
use opencl3::memory::{
    Buffer, CL_MEM_COPY_HOST_PTR, CL_MEM_OBJECT_IMAGE2D, CL_RGBA, CL_UNSIGNED_INT32, Image,
};
use opencl3::program::Program;
use opencl3::types::{CL_BLOCKING, cl_image_desc, cl_image_format};
use plugin_tests::dispatch::{self, Contents, Dispatch};

pub struct Pocl {
    context: Context,
}

impl Pocl {
    pub fn open() -> Result<Self> {
        let devices = get_all_devices(CL_DEVICE_TYPE_CPU)?;
        let device = Device::new(*devices.first().context("OpenCL has no CPU device")?);
        Ok(Self { context: Context::from_device(&device)? })
    }

    pub fn run_spirv(&self, spirv: &[u8], dispatch: &Dispatch) -> Result<Contents> {
        self.run(Program::create_from_il(&self.context, spirv)?, "", dispatch)
    }

    pub fn run_source(&self, source: &str, dispatch: &Dispatch) -> Result<Contents> {
        self.run(Program::create_from_source(&self.context, source)?, "-cl-std=CL3.0 -w", dispatch)
    }

    fn run(&self, mut program: Program, options: &str, dispatch: &Dispatch) -> Result<Contents> {
        program.build(self.context.devices(), options).map_err(|error| {
            let log = program.get_build_log(self.context.default_device());
            anyhow!("{error}: {}", log.unwrap_or_default())
        })?;
        let kernel = Kernel::create(&program, "entry")?;
        let queue = CommandQueue::create_default(&self.context, 0)?;
        let mut contents: Contents = dispatch.buffers.iter().map(|it| it.words().into()).collect();
        // SAFETY: each buffer is as long as the words that it is copied from and to, and the reads block.
        unsafe {
            let copy = |words: &mut Vec<u32>| {
                let (length, start) = (words.len(), words.as_mut_ptr().cast());
                Buffer::<u32>::create(&self.context, CL_MEM_COPY_HOST_PTR, length, start)
            };
            let buffers: Vec<_> = contents.iter_mut().map(copy).try_collect()?;
            let mut launch = ExecuteKernel::new(&kernel);
            let mut images = Vec::new();
            for (buffer, given) in buffers.iter().zip(&dispatch.buffers) {
                match given {
                    dispatch::Buffer::Image(words) => {
                        images.push(self.image(words)?);
                        launch.set_arg(&images[images.len() - 1])
                    }
                    _ => launch.set_arg(buffer),
                };
            }
            launch
                .set_global_work_size((dispatch.groups * dispatch.threads) as usize)
                .set_local_work_size(dispatch.threads as usize)
                .enqueue_nd_range(&queue)?;
            for (buffer, words) in buffers.iter().zip(&mut contents) {
                queue.enqueue_read_buffer(buffer, CL_BLOCKING, 0, words, &[])?;
            }
        }
        Ok(contents)
    }

    fn image(&self, words: &[u32]) -> Result<Image> {
        let format = cl_image_format {
            image_channel_order: CL_RGBA,
            image_channel_data_type: CL_UNSIGNED_INT32,
        };
        // SAFETY: zero is the default of each field, and the words are only read.
        unsafe {
            let shape = cl_image_desc {
                image_type: CL_MEM_OBJECT_IMAGE2D,
                image_width: words.len() / 4,
                image_height: 1,
                ..std::mem::zeroed()
            };
            let texels = words.as_ptr().cast_mut().cast();
            Ok(Image::create(&self.context, CL_MEM_COPY_HOST_PTR, &format, &shape, texels)?)
        }
    }
}
