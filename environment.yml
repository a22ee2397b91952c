# conda env create -f environment.yml && conda activate classification-metrics && course start
name: classification-metrics
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - charset-normalizer>=3.4
  - ftfy>=6.3
  - ipykernel>=6.29
  - ipywidgets>=8.1.5
  - jupyterlab>=4.3
  - matplotlib-base>=3.10
  - nbformat>=5.9
  - numpy>=2.0
  - pillow>=10.3
  - psutil>=6.0
  - python-calamine>=0.4
  - scikit-learn>=1.6
  - pandoc # not for students
  - nbval>=0.11 # not for students
  - pytest>=8.3 # not for students
  - pip
  - pip:
      - --editable .[instructor,lite,test]
