//! Runs a compute shader on Mesa's software implementation of Vulkan.

use std::io::Cursor;

use anyhow::{Context, Result};
use ash::vk;
use itertools::Itertools;
use plugin_tests::dispatch::{Buffer, Contents, Dispatch};

const COMPUTE: vk::ShaderStageFlags = vk::ShaderStageFlags::COMPUTE;

/// A buffer on the device, and where it is bound and mapped.
struct Bound {
    binding: u32,
    kind: vk::DescriptorType,
    buffer: vk::Buffer,
    /// Null unless it holds texels.
    view: vk::BufferView,
    mapped: *const u32,
}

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

            let mut since_1_1 = vk::PhysicalDeviceVulkan11Features::default();
            let mut since_1_2 = vk::PhysicalDeviceVulkan12Features::default();
            let mut since_1_3 = vk::PhysicalDeviceVulkan13Features::default();
            let mut features = vk::PhysicalDeviceFeatures2::default()
                .push_next(&mut since_1_1)
                .push_next(&mut since_1_2)
                .push_next(&mut since_1_3);
            instance.get_physical_device_features2(physical, &mut features);
            let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default()
                .queue_create_infos(&queues)
                .push_next(&mut features);
            Ok(Self { device: instance.create_device(physical, &info, None)? })
        }
    }

    pub fn run(&self, spirv: &[u8], dispatch: &Dispatch) -> Result<Contents> {
        let (mut buffers, mut pushed) = (Vec::new(), Vec::new());
        for (binding, buffer) in (0..).zip(&dispatch.buffers) {
            let kind = match buffer {
                Buffer::Storage(_) => vk::DescriptorType::STORAGE_BUFFER,
                Buffer::Uniform(_) => vk::DescriptorType::UNIFORM_BUFFER,
                Buffer::Texels(..) => vk::DescriptorType::STORAGE_TEXEL_BUFFER,
                Buffer::Image(_) => anyhow::bail!("only kernels have images"),
                Buffer::PushConstants(words) => {
                    pushed.extend(words.iter().flat_map(|word| word.to_ne_bytes()));
                    continue;
                }
            };
            let mut bound = self.upload(binding, kind, buffer.words())?;
            if let &Buffer::Texels(format, _) = buffer {
                let view = vk::BufferViewCreateInfo::default()
                    .buffer(bound.buffer)
                    .format(vk::Format::from_raw(format))
                    .range(vk::WHOLE_SIZE);
                // SAFETY: the buffer is from this device, and may hold texels.
                bound.view = unsafe { self.device.create_buffer_view(&view, None)? };
            }
            buffers.push(bound);
        }
        self.submit(spirv, &buffers, &pushed, dispatch.groups)?;

        let mut contents: Contents = dispatch.buffers.iter().map(|it| it.words().into()).collect();
        for Bound { binding, mapped, .. } in buffers {
            let words = &mut contents[binding as usize];
            // SAFETY: the mapping was made for this many words, and the queue is idle.
            unsafe { mapped.copy_to_nonoverlapping(words.as_mut_ptr(), words.len()) };
        }
        Ok(contents)
    }

    /// Runs `main`, and waits for its end.
    fn submit(&self, spirv: &[u8], buffers: &[Bound], pushed: &[u8], groups: u32) -> Result<()> {
        let (set_layout, set) = self.bind(buffers)?;
        let (layout, pipeline) = self.pipeline(spirv, set_layout, pushed.len().try_into()?)?;
        let (device, compute) = (&self.device, vk::PipelineBindPoint::COMPUTE);
        // SAFETY: every handle is from this device.
        unsafe {
            let pool = device.create_command_pool(&Default::default(), None)?;
            let allocation =
                vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = device.allocate_command_buffers(&allocation)?;
            device.begin_command_buffer(commands[0], &Default::default())?;
            device.cmd_bind_pipeline(commands[0], compute, pipeline);
            device.cmd_bind_descriptor_sets(commands[0], compute, layout, 0, &[set], &[]);
            if !pushed.is_empty() {
                device.cmd_push_constants(commands[0], layout, COMPUTE, 0, pushed);
            }
            device.cmd_dispatch(commands[0], groups, 1, 1);
            device.end_command_buffer(commands[0])?;
            let queue = device.get_device_queue(0, 0);
            device.queue_submit(
                queue,
                &[vk::SubmitInfo::default().command_buffers(&commands)],
                vk::Fence::null(),
            )?;
            Ok(device.queue_wait_idle(queue)?)
        }
    }

    fn upload(&self, binding: u32, kind: vk::DescriptorType, words: &[u32]) -> Result<Bound> {
        let info = vk::BufferCreateInfo::default().size(size_of_val(words) as u64).usage(
            vk::BufferUsageFlags::STORAGE_BUFFER
                | vk::BufferUsageFlags::UNIFORM_BUFFER
                | vk::BufferUsageFlags::STORAGE_TEXEL_BUFFER,
        );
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
            Ok(Bound { binding, kind, buffer, view: vk::BufferView::null(), mapped })
        }
    }

    fn bind(&self, buffers: &[Bound]) -> Result<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
        let describe = |bound: &Bound| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(bound.binding)
                .descriptor_type(bound.kind)
                .descriptor_count(1)
                .stage_flags(COMPUTE)
        };
        let bindings = buffers.iter().map(describe).collect_vec();
        let room = |bound: &Bound| vk::DescriptorPoolSize { ty: bound.kind, descriptor_count: 1 };
        let sizes = buffers.iter().map(room).collect_vec();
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
            for &Bound { binding, kind, buffer, view, .. } in buffers {
                let views = [view];
                let whole = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
                let write = vk::WriteDescriptorSet::default()
                    .dst_set(set)
                    .dst_binding(binding)
                    .descriptor_type(kind)
                    .buffer_info(&whole)
                    .texel_buffer_view(&views);
                self.device.update_descriptor_sets(&[write], &[]);
            }
            Ok((layouts[0], set))
        }
    }

    fn pipeline(
        &self,
        spirv: &[u8],
        set_layout: vk::DescriptorSetLayout,
        pushed_bytes: u32,
    ) -> Result<(vk::PipelineLayout, vk::Pipeline)> {
        let code = ash::util::read_spv(&mut Cursor::new(spirv))?;
        let range = vk::PushConstantRange { stage_flags: COMPUTE, offset: 0, size: pushed_bytes };
        let ranges = Vec::from_iter((pushed_bytes > 0).then_some(range));
        // SAFETY: every handle is from this device, and `spirv-val` has accepted the code.
        unsafe {
            let module = self
                .device
                .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&code), None)?;
            let layout = self.device.create_pipeline_layout(
                &vk::PipelineLayoutCreateInfo::default()
                    .set_layouts(&[set_layout])
                    .push_constant_ranges(&ranges),
                None,
            )?;
            let stage = vk::PipelineShaderStageCreateInfo::default()
                .stage(COMPUTE)
                .module(module)
                .name(c"main");
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
            let pipelines =
                self.device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
            Ok((layout, pipelines.map_err(|(_, error)| error)?[0]))
        }
    }
}
