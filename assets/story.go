package assets

// FirstScenario is the file that a story begins with. It lies in the project or in its folder scenario.
const FirstScenario = "first.ks"

// IsStory reports whether the project is for the built-in player: it has a [FirstScenario] and no [StartupScript].
func (s *Storage) IsStory() bool {
	return !s.hasFile(s.folders.Project, StartupScript) && s.holdsStory(s.folders.Project)
}

func (s *Storage) holdsStory(folder string) bool {
	return s.hasFile(folder, FirstScenario) || s.hasFile(folder, "scenario/"+FirstScenario)
}

func (s *Storage) hasFile(folder, name string) bool {
	_, err := s.locateFile(folder + name)
	return err == nil
}
