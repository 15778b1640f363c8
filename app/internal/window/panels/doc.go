// Package panels has the parts that several screens show: the library of figures, the picker and settings of
// models, and the browser and form of questions.
package panels
