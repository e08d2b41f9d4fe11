#pragma once

namespace diorama {

/// From now on, freed blocks of up to some megabytes stay with the process. For a job that makes and drops such blocks
/// in every round, which would otherwise spend much of its time having the system clear fresh pages.
void keep_freed_memory();

} // namespace diorama
