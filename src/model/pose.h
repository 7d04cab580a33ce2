// Poses of a model. A pose is an array of as many floats as the model's `rest`. Nothing here allocates.
#pragma once
#include "base/quaternion.h"
#include "model/model.h"

// Sets what the clip moves to where it is `time` seconds in, and leaves the rest. Before its first key and after its
// last, each channel holds.
void rt_pose_sample(float *pose, const RtModelClip *clip, double time);

// The time within a clip that plays over and over.
double rt_clip_wrap(const RtModelClip *clip, double time);

// The bone that a hit on a node's piece names: the nearest joint from there up; or else the node, if it has a name and
// the model has clips. RT_MODEL_NONE for none.
size_t rt_model_bone_of(const RtModel *model, size_t node);

// True if they have the same nodes, so that a pose of one is a pose of the other.
bool rt_models_share_poses(const RtModel *a, const RtModel *b);
// Copies to a node of one pose whatever a node of another model's pose has that is not at rest.
void rt_pose_carry_over(const RtModel *old_model, const float *old_pose, size_t old_node, const RtModel *model,
                        float *pose, size_t node);

// One past the last node that is below `node`.
size_t rt_model_branch_end(const RtModel *model, size_t node);

// Moves the nodes from `first` up to `end` a share of the way to `other`.
void rt_pose_mix(const RtModel *model, float *pose, const float *other, double share, size_t first, size_t end);

// Turns a node about its own axes.
void rt_pose_turn(const RtModel *model, float *pose, size_t node, RtQuat rotation);

// Fills in the matrix from each node's space to the model's.
void rt_pose_place(const RtModel *model, const float *pose, mat4s *worlds);
// The same for one node.
mat4s rt_pose_world(const RtModel *model, const float *pose, size_t node);
