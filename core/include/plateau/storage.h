#pragma once

// The public headers of Plateau::storage. The others that are installed are internal.

#include <plateau/learning.h>

// Files
#include "core/io/Formats.h"
#include "core/io/Npy.h"
#include "core/io/Output.h"
#include "core/io/Source.h"

// Pretrained encoders
#include "core/encoders/Download.h"
#include "core/encoders/PretrainedEncoder.h"
#include "core/encoders/SourceVectors.h"

// Grids of experiments
#include "core/lab/GridFile.h"
#include "core/lab/GridRunner.h"

// Projects
#include "core/project/Backups.h"
#include "core/project/Learner.h"
#include "core/project/NewProject.h"
#include "core/project/Project.h"
#include "core/project/Snapshot.h"
#include "core/project/export/Export.h"
#include "core/project/export/ModelExport.h"
#include "core/project/intake/Addition.h"
#include "core/project/intake/Encoding.h"
#include "core/project/review/Explainer.h"
#include "core/project/review/Mistakes.h"
#include "core/project/review/Review.h"
#include "core/project/review/Search.h"
#include "core/project/stream/StreamExport.h"
#include "core/project/stream/StreamProject.h"
#include "core/project/team/Team.h"
#include "core/wording/AdviceText.h"
#include "core/wording/Readout.h"
