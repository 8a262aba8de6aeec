experiment = declare_dependency(dependencies: [steps, metrics, json_glib])
