// What LLVM's C API lacks. The shim decides nothing: Rust says what to do, and
// the shim hides how each LLVM version spells it.

#ifndef SHADER_PASSES_SHIM_H
#define SHADER_PASSES_SHIM_H

#include <llvm-c/Target.h>
#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Borrowed text, without a terminator.
typedef struct SpText {
  const char *data;
  size_t size;
} SpText;

// ---- host.cpp: pass managers ----

typedef struct SpPassBuilder SpPassBuilder;
typedef struct SpModulePasses SpModulePasses;
typedef struct SpFunctionPasses SpFunctionPasses;
typedef struct SpAnalyses SpAnalyses;
typedef struct SpTargetMachine SpTargetMachine;

// A required pass. `run` gets a module or a function, as the manager has it,
// and says whether it changed anything. `name` is static; `text` is copied.
typedef struct SpPass {
  SpText name;
  SpText text;
  void *state;
  bool (*run)(void *state, void *unit, SpAnalyses *analyses);
  void (*drop)(void *state);
} SpPass;

typedef struct SpCallbacks {
  bool (*parse_module_pass)(SpText text, SpModulePasses *passes);
  bool (*parse_function_pass)(SpText text, SpFunctionPasses *passes);
  // Both or neither may be null.
  void (*start_optimizer)(SpModulePasses *passes);
  void (*end_optimizer)(SpPassBuilder *builder, SpModulePasses *passes);
} SpCallbacks;

void sp_register_callbacks(SpPassBuilder *builder, SpCallbacks callbacks);
// Lets -print-after and its kin find the pass.
void sp_register_name(SpPassBuilder *builder, SpText name);
void sp_add_module_pass(SpModulePasses *passes, SpPass pass);
void sp_add_function_pass(SpFunctionPasses *passes, SpPass pass);
// Appends a pipeline in opt's syntax. Gives null, or LLVM's complaint for
// LLVMDisposeMessage.
char *sp_add_pipeline(SpPassBuilder *builder, SpModulePasses *passes,
                      SpText text);
// Has `fill` put passes into a new manager, and runs them up to the first
// error. `machine` may be null.
void sp_run_passes(LLVMModuleRef module, SpTargetMachine *machine,
                   void (*fill)(void *state, SpPassBuilder *builder,
                                SpModulePasses *passes),
                   void *state);
SpModulePasses *sp_passes_new(void);
bool sp_passes_run(SpModulePasses *passes, LLVMModuleRef module,
                   SpAnalyses *analyses);
void sp_passes_free(SpModulePasses *passes);
// The value of -shader-passes, empty if it is not given.
SpText sp_pipeline_option(void);

// The value of one of LLVM's own options that is an enum, or zero.
int sp_enum_option(SpText name);

// ---- stock.cpp: each says whether it changed anything ----

bool sp_run_on_module(LLVMModuleRef module, SpText pipeline);
bool sp_run_on_functions(const LLVMValueRef *functions, size_t count,
                         SpText pipeline);
bool sp_expand_constant_users(const LLVMValueRef *constants, size_t count);
// From now on skips each optional pass but this one, whose name is static. Does
// nothing if the user has a gate already, as with -opt-bisect-limit.
bool sp_limit_back_end(LLVMContextRef context, SpText pass);

// ---- diagnostics.cpp ----

bool sp_remarks_enabled(LLVMContextRef context, const char *pass);
void sp_remark_missed(const char *pass, SpText name, LLVMValueRef instruction,
                      SpText message);
// `site` is an instruction or a global. False if the host has no handler, in
// which case the error is printed and the caller ends the process.
bool sp_error(LLVMValueRef site, SpText message);
bool sp_has_errors(LLVMContextRef context);
// Removes unfinished output files and ends the process.
void sp_exit_with_failure(void);
// Prints an error and exits as above, unless errors are being collected.
void sp_fail(SpText message);
// While `body` runs, this thread's errors reach no handler and end no process.
// Gives them, one to a line, for LLVMDisposeMessage; null if there are none.
char *sp_collect_errors(void (*body)(void *state), void *state);

// ---- query.cpp ----

enum SpValueKind {
  SP_VECTOR = 1, // of fixed width
  SP_AGGREGATE = 2,
  SP_POINTER = 4,
  SP_COMPOUND_CONSTANT = 8,
  SP_UNDEFINED = 16,
  // These two are scalars or vectors.
  SP_OTHER_INTEGER = 32, // of a width that the filter does not list
  SP_OTHER_FLOAT = 64,   // not half, float or double
  SP_ATOMIC_MOVE =
      128, // of no value: the instruction is an atomic load or store
};

// An instruction matches if the bit for its LLVMOpcode is set, or if its result
// or an operand is of one of the kinds in `values`.
typedef struct SpFilter {
  uint64_t opcodes[2];
  unsigned values;
  uint64_t integer_widths; // bit N - 1 lists iN
} SpFilter;

// The first match from `instruction` to the end of its block.
LLVMValueRef sp_first_matching(LLVMValueRef instruction,
                               const SpFilter *filter);
// Adds the opcodes and the kinds of value in a function to `found`, whose
// `integer_widths` says which integers are ordinary. It stops at a vector.
void sp_survey(LLVMValueRef function, SpFilter *found);
// Starts to load the instructions of a function into the cache.
void sp_prefetch(LLVMValueRef function);
bool sp_matches(LLVMValueRef instruction, const SpFilter *filter);
bool sp_has_known_architecture(LLVMModuleRef module);

// The low 64 bits of an integer, and how many bits it needs.
typedef struct SpInteger {
  uint64_t low;
  unsigned unsigned_bits;
  unsigned signed_bits;
} SpInteger;

// False unless `value` is a scalar integer constant.
bool sp_constant_integer(LLVMValueRef value, SpInteger *result);
// What storing a vector constant writes. False if that depends on an address.
bool sp_constant_bytes(LLVMValueRef vector, LLVMTargetDataRef layout,
                       uint8_t *bytes, size_t count);
LLVMValueRef sp_fold_vector_bitcast(LLVMValueRef cast,
                                    LLVMTargetDataRef layout);
const int *sp_shuffle_mask(LLVMValueRef shuffle, size_t *count);
// The name of a target extension type, or nothing, and its first type
// parameter, or null.
SpText sp_extension_type(LLVMTypeRef type, LLVMTypeRef *contents);
const unsigned *sp_extension_numbers(LLVMTypeRef extension, size_t *count);
LLVMTypeRef sp_with_parameters(LLVMTypeRef extension, LLVMTypeRef contents,
                               const unsigned *numbers, size_t count);
bool sp_reaches_system(LLVMValueRef atomic);
// The `add` of `atomicrmw add`.
SpText sp_update_name(LLVMValueRef atomicrmw);
bool sp_can_be_inlined(LLVMValueRef function);
LLVMValueRef sp_switch_case(LLVMValueRef instruction, unsigned index);
// What a load from a constant gives, or null.
LLVMValueRef sp_read_constant(LLVMValueRef constant, LLVMTargetDataRef layout,
                              uint64_t offset, LLVMTypeRef type);
LLVMValueRef sp_simplify(LLVMValueRef instruction, LLVMTargetDataRef layout,
                         bool trusts_flags);
bool sp_is_identical(LLVMValueRef instruction, LLVMValueRef other);
bool sp_is_gep_unsigned(LLVMValueRef gep);
bool sp_has_name(LLVMValueRef value);
// Zero unless it is a vector of fixed width.
unsigned sp_lanes(LLVMTypeRef type);
bool sp_is_compound_constant(LLVMValueRef value);
bool sp_is_constant_used(LLVMValueRef constant);
bool sp_is_volatile(LLVMValueRef instruction);
bool sp_may_write(LLVMValueRef instruction);
bool sp_may_read(LLVMValueRef instruction);
bool sp_only_accesses_arguments(LLVMValueRef call);
bool sp_only_accesses_hidden_memory(LLVMValueRef call);
bool sp_is_must_tail(LLVMValueRef instruction);
bool sp_is_trivially_dead(LLVMValueRef instruction);
bool sp_is_never_poison(LLVMValueRef value);
bool sp_is_interposable(LLVMValueRef global);
bool sp_has_no_signed_wrap(LLVMValueRef instruction);
uint64_t sp_parameter_alignment(LLVMValueRef call, unsigned index);
unsigned sp_index_bits(LLVMTargetDataRef layout, unsigned address_space);

typedef struct SpRanges SpRanges;
typedef struct SpRange {
  int64_t min;
  int64_t max;
  unsigned trailing_zeros;
} SpRange;

SpRanges *sp_ranges_new(LLVMValueRef function);
// What is known at `where` of an integer of at most 64 bits, read as signed.
SpRange sp_range(SpRanges *ranges, LLVMValueRef value, LLVMValueRef where);
void sp_ranges_free(SpRanges *ranges);

// ---- build.cpp ----

// Copies of the operation of `model`, with its flags and those of its metadata
// that are among `kinds`, each on its own row of `operands`. A call's last
// operand is its callee. A phi comes back without incoming values.
typedef struct SpCopies {
  LLVMValueRef model;
  LLVMTypeRef type;
  const LLVMValueRef *operands;
  size_t row_size;
  size_t rows;
  const unsigned *kinds;
  size_t kind_count;
  // The last copy may be `model` itself, changed.
  bool may_use_up_model;
} SpCopies;

void sp_build_copies(LLVMBuilderRef builder, const SpCopies *copies,
                     LLVMValueRef *results);
LLVMValueRef sp_build_extract_lane(LLVMBuilderRef builder, LLVMValueRef vector,
                                   LLVMValueRef index);
LLVMValueRef sp_build_insert_lane(LLVMBuilderRef builder, LLVMValueRef vector,
                                  LLVMValueRef scalar, LLVMValueRef index);
LLVMValueRef sp_build_load(LLVMBuilderRef builder, LLVMTypeRef type,
                           LLVMValueRef pointer, uint64_t alignment);
// Gives an atomic operation or a fence that names no scope that of the device.
bool sp_limit_to_device(LLVMValueRef instruction);
LLVMValueRef sp_build_store(LLVMBuilderRef builder, LLVMValueRef value,
                            LLVMValueRef pointer, uint64_t alignment);
LLVMValueRef sp_build_extract_value(LLVMBuilderRef builder,
                                    LLVMValueRef aggregate,
                                    const unsigned *path, size_t count);
LLVMValueRef sp_build_insert_value(LLVMBuilderRef builder,
                                   LLVMValueRef aggregate, LLVMValueRef member,
                                   const unsigned *path, size_t count);
// A select of poison that is an instruction whatever its condition.
LLVMValueRef sp_build_open_select(LLVMBuilderRef builder,
                                  LLVMValueRef condition, LLVMTypeRef type);
// A GEP that is an instruction even if its operands are constants.
LLVMValueRef sp_build_unfolded_gep(LLVMBuilderRef builder, LLVMTypeRef source,
                                   const LLVMValueRef *operands, size_t count,
                                   bool in_bounds);
LLVMValueRef sp_build_clone(LLVMBuilderRef builder, LLVMValueRef instruction);
LLVMValueRef sp_build_call_without_token(LLVMBuilderRef builder,
                                         LLVMValueRef call);
// A call of the intrinsic that `model` calls, overloaded for these types.
LLVMValueRef sp_build_intrinsic_like(LLVMBuilderRef builder, LLVMValueRef model,
                                     LLVMTypeRef result,
                                     const LLVMValueRef *arguments,
                                     size_t count);
// The instruction that computes a constant expression.
LLVMValueRef sp_build_expression(LLVMBuilderRef builder,
                                 LLVMValueRef expression);
// Takes the position and the debug location of `instruction`.
void sp_position_before(LLVMBuilderRef builder, LLVMValueRef instruction);
LLVMValueRef sp_position(LLVMBuilderRef builder);
// Gives later floating-point operations the flags of `model`, or none.
void sp_use_math_flags(LLVMBuilderRef builder, LLVMValueRef model);
LLVMValueRef sp_constant_with_operands(LLVMValueRef constant,
                                       const LLVMValueRef *operands,
                                       size_t count);

// ---- edit.cpp ----

// Names `model` itself, or an unnamed instruction or global: model's name,
// `infix`, `number`.
void sp_name_after(LLVMValueRef value, LLVMValueRef model, SpText infix,
                   size_t number);
void sp_take_name(LLVMValueRef value, LLVMValueRef from);
void sp_copy_attachments(LLVMValueRef to, LLVMValueRef from,
                         const unsigned *kinds, size_t count);
void sp_copy_all_attachments(LLVMValueRef to, LLVMValueRef from);
void sp_copy_load_ordering(LLVMValueRef to, LLVMValueRef from);
void sp_intersect_flags(LLVMValueRef instruction, LLVMValueRef other);
void sp_mark_gep_unsigned(LLVMValueRef gep);
void sp_copy_attributes(LLVMValueRef to_function, LLVMValueRef from_function);
// The first instruction of a function that is not a static alloca.
LLVMValueRef sp_point_after_parameters(LLVMValueRef function);
// Puts a block on an edge, and returns its branch.
LLVMValueRef sp_split_edge(LLVMValueRef terminator, unsigned successor);
// Moves what stands before `instruction`, and the edges into its block, to a
// new block that has no terminator yet.
LLVMBasicBlockRef sp_split_off_head(LLVMValueRef instruction);
void sp_move_before(LLVMValueRef instruction, LLVMValueRef place);
bool sp_remove_unreachable_blocks(LLVMValueRef function);

// Takes an instruction out of the module without freeing it.
void sp_detach(LLVMValueRef instruction);
// The same for instructions that only use each other. Drops from the list
// those that are out already, and returns how many are left.
size_t sp_detach_group(LLVMValueRef *instructions, size_t count);
void sp_free_instructions(const LLVMValueRef *detached, size_t count);
// Gives a switch a condition of another type, and a value for each case.
void sp_retype_switch(LLVMValueRef instruction, LLVMValueRef condition,
                      const LLVMValueRef *cases);
// With no successor, metadata forgets it and other uses become poison.
void sp_replace_global(LLVMValueRef global, LLVMValueRef successor);
void sp_free_global(LLVMValueRef global);
// Says that a function only computes its result.
void sp_mark_pure(LLVMValueRef function);
// An unnamed variable in the address space that the data layout gives globals.
LLVMValueRef sp_add_variable(LLVMModuleRef module, LLVMTypeRef type);

// ---- clone.cpp ----

// An unnamed copy of a global variable, alias or alloca, with another type. A
// variable gets no initializer.
LLVMValueRef sp_clone_storage(LLVMValueRef storage, LLVMTypeRef type);

// For each new parameter, the old one whose attributes it keeps, or -1.
typedef struct SpSignature {
  LLVMTypeRef type;
  const int *sources;
  size_t count;
} SpSignature;

// An unnamed copy of `function` that takes over its body and metadata.
LLVMValueRef sp_clone_function(LLVMValueRef function, SpSignature signature);
// It has no metadata yet.
LLVMValueRef sp_clone_call(LLVMValueRef call, LLVMValueRef callee,
                           SpSignature signature,
                           const LLVMValueRef *arguments);

// ---- debug.cpp ----

// Says where a source variable, or `bits` bits of one, can be found.
typedef struct SpDescription {
  void *source;
  unsigned form;
  LLVMMetadataRef location;
  uint64_t bits;   // zero if unknown
  bool is_plain;   // nothing is computed from the value
  bool is_address; // the value points at the variable
} SpDescription;

// A part of what was described is now in `value`.
typedef struct SpFragment {
  LLVMValueRef value;
  LLVMMetadataRef location;
} SpFragment;

// The location of `bits` bits from bit `start`, or null if they have none.
LLVMMetadataRef sp_narrow_location(LLVMMetadataRef location, uint64_t start,
                                   uint64_t bits);
// The location that is `offset` bytes further into storage.
LLVMMetadataRef sp_move_location(LLVMMetadataRef location, uint64_t offset);
bool sp_has_debug_users(LLVMValueRef value);
// Also has assignments forget `value` as their address.
void sp_list_descriptions(LLVMValueRef value,
                          void (*push)(void *list, SpDescription description),
                          void *list);
void sp_forget_descriptions(LLVMValueRef variable);
// Puts the fragments in the place of a description. Returns it if it is an
// instruction, which the caller then erases.
LLVMValueRef sp_describe(SpDescription old, const SpFragment *fragments,
                         size_t count);

#ifdef __cplusplus
}
#endif

#endif
