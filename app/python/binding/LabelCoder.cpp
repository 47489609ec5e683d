#include "app/python/binding/Binding.h"

namespace plateau::python {

LabelCoder::LabelCoder(Task task, py::list classes)
    : m_task(&traitsOf(task))
    , m_classes(std::move(classes))
{
    for (const py::handle each : m_classes) {
        if (m_positions.contains(each))
            throw Error("The class {} is named twice. Give each once.", std::string(py::repr(each)));
        m_positions[each] = m_names.size();
        m_names.push_back(py::str(each));
    }
}

Label LabelCoder::labelOf(const py::handle& answer) const
{
    const bool isText = py::isinstance<py::str>(answer);
    if (!m_task->hasClasses && isText)
        throw Error("The label {} is not a number. Give numbers, or name the classes.",
                    std::string(py::repr(answer)));
    if (!m_task->hasClasses)
        return Label::ofNumber(py::float_(py::reinterpret_borrow<py::object>(answer)));
    ClassSet classes;
    const py::tuple alone = py::make_tuple(answer);
    for (const py::handle each : m_task->hasSets && !isText ? answer : alone) {
        if (!m_positions.contains(each))
            throw Error("There is no class {}. The classes are {}.", std::string(py::repr(each)),
                        std::string(py::repr(m_classes)));
        classes.push_back(m_positions[each].cast<ClassId>());
    }
    return Label::ofClasses(std::move(classes));
}

py::object LabelCoder::objectOf(const Label& label, const Labels& labels) const
{
    if (label.isNumber())
        return py::float_(label.number());
    py::list classes;
    for (const ClassId id : label.classes())
        classes.append(m_classes[*labels.classIndex(id)]);
    return m_task->hasSets ? py::object(classes) : py::object(classes[0]);
}

} // namespace plateau::python
