"""Fills a board's ground planes, checks it and plots it. It runs on the Python that KiCad uses.

    /usr/bin/python3 tools/carrier/kicad.py BOARD.kicad_pcb FOLDER

FOLDER gets the Gerber and drill files, and KiCad's report, drc.txt.
"""

import sys
from pathlib import Path

import pcbnew

_PLOTTED = ("F_Cu", "B_Cu", "F_Mask", "B_Mask", "F_SilkS", "B_SilkS", "Edge_Cuts")


def main(source: str, folder: str) -> None:
    board = pcbnew.LoadBoard(source)
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    pcbnew.WriteDRCReport(board, str(Path(folder, "drc.txt")), pcbnew.EDA_UNITS_MILLIMETRES, True)

    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(folder)
    options.SetUseGerberProtelExtensions(True)
    options.SetSubtractMaskFromSilk(True)
    options.SetDrillMarksType(options.NO_DRILL_SHAPE)
    for layer in _PLOTTED:
        options.SetSkipPlotNPTH_Pads(layer.endswith("_Cu"))  # no copper at the mounting holes
        plotter.SetLayer(getattr(pcbnew, layer))
        plotter.OpenPlotfile(layer, pcbnew.PLOT_FORMAT_GERBER, layer)
        plotter.PlotLayer()
    plotter.ClosePlot()

    drills = pcbnew.EXCELLON_WRITER(board)
    drills.SetFormat(True)  # in millimetres
    drills.SetOptions(False, False, pcbnew.wxPoint(0, 0), False)  # plated holes in their own file
    drills.CreateDrillandMapFilesSet(folder, True, False)


if __name__ == "__main__":
    main(*sys.argv[1:])
