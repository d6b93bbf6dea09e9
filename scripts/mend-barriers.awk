# Gives each barrier of a shader the memory semantics that Vulkan allows. Fails if none needs them.
# Use: awk -f mend-barriers.awk FILE FILE, on the text of `spirv-dis --raw-id`.
#
# LLVM 22 writes SequentiallyConsistent (16), which Vulkan forbids. HLSL's group barrier means
# AcquireRelease (8) on WorkgroupMemory (256).

function is_forbidden() {
  return $1 == "OpControlBarrier" && ($4 in sequential)
}

# The first reading finds the constants that such barriers use.
NR == FNR {
  if ($3 == "OpConstant" && $5 == "16") sequential[$1] = 1
  if (is_forbidden()) needed[$4] = mended = 1
  next
}

is_forbidden() { $4 = $4 "_legal" }
{ print }
$3 == "OpConstant" && ($1 in needed) { print $1 "_legal = OpConstant " $4 " 264" }

END { exit !mended }
