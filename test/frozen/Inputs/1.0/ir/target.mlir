module {
  target.decl @chosen_by_the_driver
}

