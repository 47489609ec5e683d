#pragma once

// The public headers of Plateau::learning, which needs no Qt. The others that are installed are internal.

// Basics
#include "core/base/Error.h"
#include "core/base/Ids.h"
#include "core/base/Progress.h"
#include "core/base/Random.h"
#include "core/data/Dataset.h"
#include "core/data/Embeddings.h"
#include "core/data/Metrics.h"
#include "core/data/Table.h"
#include "core/labels/Event.h"
#include "core/labels/Items.h"
#include "core/labels/LabelLog.h"
#include "core/labels/Labels.h"

// Running the loop
#include "core/criteria/RoundSummary.h"
#include "core/features/FeatureMap.h"
#include "core/learner/ActiveLearner.h"
#include "core/learner/OutsideLoop.h"
#include "core/loop/Catalog.h"
#include "core/loop/History.h"
#include "core/loop/Question.h"
#include "core/loop/Round.h"
#include "core/loop/RunRound.h"
#include "core/loop/Settings.h"
#include "core/loop/Status.h"

// Writing an algorithm
#include "core/criteria/StoppingCriterion.h"
#include "core/features/Encoder.h"
#include "core/loop/OwnMethods.h"
#include "core/models/Examples.h"
#include "core/models/FitRequest.h"
#include "core/models/Model.h"
#include "core/models/Scores.h"
#include "core/samplers/Sampler.h"

// Streams and simulation
#include "core/experiment/Comparison.h"
#include "core/experiment/ExperimentGrid.h"
#include "core/experiment/GridSummary.h"
#include "core/experiment/Simulation.h"
#include "core/stream/StreamLearner.h"
#include "core/stream/StreamOptions.h"
#include "core/stream/StreamSimulation.h"
