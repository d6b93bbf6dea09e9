//! Runs a compute shader on Mesa's software implementation of Vulkan.

use std::io::Cursor;

use anyhow::{Context, Result};
use ash::vk;

const STORAGE: vk::DescriptorType = vk::DescriptorType::STORAGE_BUFFER;

/// A device that lives, with all that is made on it, until the process ends.
pub struct Lavapipe {
    device: ash::Device,
}

impl Lavapipe {
    pub fn open() -> Result<Self> {
        // SAFETY: each structure outlives the call that reads it, and the loader is never unloaded.
        unsafe {
            let entry = Box::leak(Box::new(ash::Entry::load().context("install libvulkan1")?));
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let instance = entry.create_instance(
                &vk::InstanceCreateInfo::default().application_info(&application),
                None,
            )?;
            let is_lavapipe = |&device: &_| {
                instance.get_physical_device_properties(device).device_type
                    == vk::PhysicalDeviceType::CPU
            };
            let physical = instance.enumerate_physical_devices()?.into_iter().find(is_lavapipe);
            let physical = physical.context("install mesa-vulkan-drivers")?;

            let mut narrow_types = vk::PhysicalDeviceVulkan12Features::default();
            let mut features = vk::PhysicalDeviceFeatures2::default().push_next(&mut narrow_types);
            instance.get_physical_device_features2(physical, &mut features);
            let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default()
                .queue_create_infos(&queues)
                .push_next(&mut features);
            Ok(Self { device: instance.create_device(physical, &info, None)? })
        }
    }

    /// Runs `main` with `input` at binding 0, and gives the word that each invocation wrote to binding 1.
    pub fn run(&self, spirv: &[u8], input: &[u32], invocations: usize) -> Result<Vec<u32>> {
        let (input, _) = self.buffer(input)?;
        let (output, results) = self.buffer(&vec![u32::MAX; invocations])?;
        let (set_layout, set) = self.bind(&[input, output])?;
        let (layout, pipeline) = self.pipeline(spirv, set_layout)?;
        let (device, compute) = (&self.device, vk::PipelineBindPoint::COMPUTE);
        // SAFETY: every handle is from this device, and the queue is idle before `results` is read.
        unsafe {
            let pool = device.create_command_pool(&Default::default(), None)?;
            let allocation =
                vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = device.allocate_command_buffers(&allocation)?;
            device.begin_command_buffer(commands[0], &Default::default())?;
            device.cmd_bind_pipeline(commands[0], compute, pipeline);
            device.cmd_bind_descriptor_sets(commands[0], compute, layout, 0, &[set], &[]);
            device.cmd_dispatch(commands[0], invocations.try_into()?, 1, 1);
            device.end_command_buffer(commands[0])?;
            let queue = device.get_device_queue(0, 0);
            device.queue_submit(
                queue,
                &[vk::SubmitInfo::default().command_buffers(&commands)],
                vk::Fence::null(),
            )?;
            device.queue_wait_idle(queue)?;
            Ok(std::slice::from_raw_parts(results, invocations).to_vec())
        }
    }

    /// A buffer that holds `words`, and where it is mapped.
    fn buffer(&self, words: &[u32]) -> Result<(vk::Buffer, *const u32)> {
        let info = vk::BufferCreateInfo::default()
            .size(size_of_val(words) as u64)
            .usage(vk::BufferUsageFlags::STORAGE_BUFFER);
        // SAFETY: the memory is at least as large as `words`, and lavapipe's one memory type is host-coherent.
        unsafe {
            let buffer = self.device.create_buffer(&info, None)?;
            let size = self.device.get_buffer_memory_requirements(buffer).size;
            let memory = self
                .device
                .allocate_memory(&vk::MemoryAllocateInfo::default().allocation_size(size), None)?;
            self.device.bind_buffer_memory(buffer, memory, 0)?;
            let mapped = self.device.map_memory(memory, 0, size, Default::default())?.cast::<u32>();
            mapped.copy_from_nonoverlapping(words.as_ptr(), words.len());
            Ok((buffer, mapped))
        }
    }

    fn bind(
        &self,
        buffers: &[vk::Buffer; 2],
    ) -> Result<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
        let binding = vk::DescriptorSetLayoutBinding::default()
            .descriptor_type(STORAGE)
            .descriptor_count(1)
            .stage_flags(vk::ShaderStageFlags::COMPUTE);
        let bindings = [binding.binding(0), binding.binding(1)];
        let sizes = [vk::DescriptorPoolSize { ty: STORAGE, descriptor_count: 2 }];
        // SAFETY: every handle is from this device, and the pool has room for the set.
        unsafe {
            let layouts = [self.device.create_descriptor_set_layout(
                &vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings),
                None,
            )?];
            let pool = self.device.create_descriptor_pool(
                &vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes),
                None,
            )?;
            let set = self.device.allocate_descriptor_sets(
                &vk::DescriptorSetAllocateInfo::default()
                    .descriptor_pool(pool)
                    .set_layouts(&layouts),
            )?[0];
            for (number, &buffer) in (0..).zip(buffers) {
                let whole = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
                let write = vk::WriteDescriptorSet::default()
                    .dst_set(set)
                    .dst_binding(number)
                    .descriptor_type(STORAGE)
                    .buffer_info(&whole);
                self.device.update_descriptor_sets(&[write], &[]);
            }
            Ok((layouts[0], set))
        }
    }

    fn pipeline(
        &self,
        spirv: &[u8],
        set_layout: vk::DescriptorSetLayout,
    ) -> Result<(vk::PipelineLayout, vk::Pipeline)> {
        let code = ash::util::read_spv(&mut Cursor::new(spirv))?;
        // SAFETY: every handle is from this device, and `spirv-val` has accepted the code.
        unsafe {
            let module = self
                .device
                .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&code), None)?;
            let layout = self.device.create_pipeline_layout(
                &vk::PipelineLayoutCreateInfo::default().set_layouts(&[set_layout]),
                None,
            )?;
            let stage = vk::PipelineShaderStageCreateInfo::default()
                .stage(vk::ShaderStageFlags::COMPUTE)
                .module(module)
                .name(c"main");
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
            let pipelines =
                self.device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
            Ok((layout, pipelines.map_err(|(_, error)| error)?[0]))
        }
    }
}
