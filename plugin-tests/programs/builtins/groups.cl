// Fences, barriers, and copies by the whole group with several uses of the null event.
local uint shared[16];
shared[get_local_id(0)] = x;
write_mem_fence(CLK_LOCAL_MEM_FENCE);
barrier(input[0] | CLK_LOCAL_MEM_FENCE);
read_mem_fence(CLK_LOCAL_MEM_FENCE);
put(shared[get_local_id(0) ^ 1]);
mem_fence(CLK_GLOBAL_MEM_FENCE);
atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_scope_device);

event_t none = 0, events[2];
events[0] = none;
for (uint part = 0; part < input[0]; part++)
  events[0] = async_work_group_copy(shared + 4 * part, input + part, 4, events[0]);
events[1] = async_work_group_strided_copy(shared + 8, input, 8, 2, 0);
wait_group_events(2, events);
put(shared[id]), put(shared[8 + id]);
