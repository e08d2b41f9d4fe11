#include "wire/strokes/silhouettes.hpp"

namespace diorama::wire {

void tidy_silhouettes(Linework& linework) {
    for (Marks* marks : {&linework.visible, &linework.hidden}) {
        marks->strokes.insert(marks->strokes.end(), marks->silhouettes.begin(), marks->silhouettes.end());
        marks->silhouettes.clear();
    }
}

} // namespace diorama::wire
